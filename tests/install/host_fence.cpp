// Lays 2 m panels along 9 m through the installed host layer.
#include <splinelay/host/spline_actor.h>

#include <cstdio>

using namespace splinelay::host;

namespace {

struct CountingEngine : Engine {
    uint32_t panels = 0;

    void set_instances(Component, const Style &, const Instances &instances) override { panels += instances.count(); }

    Component create(const Key &, const Style &) override { return 1; }
    void destroy(Component) override {}
    void set_style(Component, Kind, const Style &) override {}
    void set_chunk(Component, const Style &, const Chunk &) override {}
    void set_actor(Component, const Style &, const SplinelayTransform &) override {}
    void finish(Component, const Label &) override {}
    bool exists(Component) override { return true; }
    std::vector<FoundComponent> list() override { return {}; }
};

} // namespace

int main() {
    Status status;
    const World world = World::create({}, status);
    MeshDef panel;
    panel.bounds = SplinelayBounds{{-100, -5, 0}, {100, 5, 120}};

    Input input;
    input.points.resize(2);
    input.points[1].position = {900, 0, 0};
    Layer &fence = input.layers.emplace_back();
    fence.mesh = Mesh::create(world, panel, status);
    fence.mode = SPLINELAY_LAYER_MODE_LINE;

    CountingEngine engine;
    SplineActor actor(world, engine);
    if (!actor.rebuild(input).ok()) {
        std::puts(actor.status().message);
        return 1;
    }
    std::printf("%u panels\n", engine.panels);
}
