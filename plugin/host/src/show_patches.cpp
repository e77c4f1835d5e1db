#include "splinelay/host/show_patches.h"

#include "ledger.h"
#include "splinelay/host/hash.h"

namespace splinelay::host {

void show_patches(Engine &engine, const Tessellation &tessellation,
                  const std::function<Style(uint32_t patch)> &style_of) {
    Ledger ledger(engine);
    ledger.take_stock(true);
    const auto key_of = [](uint32_t patch) { return Key{Kind::chunk, uint64_t{patch} + 1}; };
    std::vector<uint32_t> patches;
    for (uint32_t patch = 0; patch < tessellation.mesh_count(); ++patch) {
        if (tessellation.mesh(patch).index_count > 0) {
            patches.push_back(patch);
            ledger.keep(key_of(patch));
        }
    }
    for (const uint32_t patch : patches) {
        const SplinelayPatchMesh mesh = tessellation.mesh(patch);
        Style style = style_of(patch);
        style.materials.resize(1);
        ledger.show(key_of(patch), style, Hash().add(mesh.hash).value(), [&](Component component, uint64_t) {
            Chunk chunk{};
            chunk.id = key_of(patch).owner;
            chunk.bounds = mesh.bounds;
            chunk.visible = chunk.primitive_count = 1;
            chunk.primitives.push_back(tessellation.primitive(patch));
            chunk.primitives[0].material = style.materials[0];
            engine.set_chunk(component, style, chunk);
        });
    }
    ledger.sweep();
}

} // namespace splinelay::host
