#include "splinelay/host/bake.h"

#include "scene.h"

namespace splinelay::host {

std::vector<Chunk> bake_merged(const World &world, const Layout &layout, Status &status, const Slabs &slabs) {
    Geometry geometry = Geometry::create(world, layout, SPLINELAY_CONTENTS_MERGED, {}, nullptr, status);
    geometry.slabs = slabs;
    std::vector<Chunk> chunks(geometry.chunk_count());
    std::vector<std::pair<uint32_t, Chunk *>> targets;
    for (uint32_t i = 0; i < chunks.size(); ++i) {
        chunks[i] = geometry.describe(i);
        targets.emplace_back(i, &chunks[i]);
    }
    if (status.ok()) {
        status = geometry.write(targets, nullptr);
    }
    if (!status.ok()) {
        chunks.clear();
    }
    return chunks;
}

Status bake_components(const World &world, const Layout &layout, Batching batching, Curves curves, Engine &engine,
                       const Slabs &slabs) {
    Delta delta;
    delta.batching = batching;
    delta.curves = curves;
    delta.read_whole_layout(layout);
    Status status;
    Geometry geometry = Geometry::create(world, layout, contents_of(curves), {}, nullptr, status);
    geometry.slabs = slabs;
    if (status.ok()) {
        status = delta.read_geometry(geometry, {}, nullptr);
    }
    if (!status.ok()) {
        return status;
    }
    Scene scene(engine);
    scene.apply(std::move(delta));
    return scene.needs_chunks() ? bake_components(world, layout, batching, Curves::chunks, engine, slabs) : status;
}

} // namespace splinelay::host
