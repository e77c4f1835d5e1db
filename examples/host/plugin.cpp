// The smallest engine plugin: it draws nothing, and prints what the host layer asks of it.
#include <splinelay/host/preset.h>
#include <splinelay/host/spline_actor.h>

#include <cstdio>
#include <map>

using namespace splinelay::host;

namespace {

class PrintingEngine : public Engine {
public:
    Component create(const Key & /*key*/, const Style & /*style*/) override {
        labels_[++last_] = {};
        return last_;
    }
    void destroy(Component component) override { labels_.erase(component); }
    bool exists(Component component) override { return labels_.count(component) > 0; }
    void finish(Component component, const Label &label) override { labels_[component] = label; }

    std::vector<FoundComponent> list() override {
        std::vector<FoundComponent> found;
        found.reserve(labels_.size());
        for (const auto &[component, label] : labels_) {
            found.push_back({component, label});
        }
        return found;
    }

    void set_instances(Component /*component*/, const Style & /*style*/, const Instances &instances) override {
        for (const IndexRange &range : instances.changed) {
            std::printf("of %u instances, write %u from %u\n", instances.count(), range.count, range.first);
        }
    }
    void set_style(Component /*component*/, Kind /*kind*/, const Style & /*style*/) override {}
    void set_chunk(Component /*component*/, const Style & /*style*/, const Chunk & /*chunk*/) override {}
    void set_actor(Component /*component*/, const Style & /*style*/, const SplinelayTransform & /*place*/) override {}

    // The terrain is a plane at this height.
    double ground_height = 0;

    void trace(const Rays &rays) override {
        for (uint32_t i = 0; i < rays.count; i++) {
            rays.hits[i].result = SPLINELAY_TRACE_RESULT_HIT;
            rays.hits[i].distance = rays.rays[i].origin.z - ground_height;
        }
    }

private:
    std::map<Component, Label> labels_;
    Component last_ = 0;
};

} // namespace

int main() {
    Status status;
    const World world = World::create({}, status);
    PrintingEngine engine; // implements Engine
    SplineActor actor(world, engine);

    MeshDef panel;
    panel.bounds = SplinelayBounds{{-100, -5, 0}, {100, 5, 120}};

    Input input;
    input.points.resize(2);
    input.points[1].position = {900, 0, 0};
    Layer &fence = input.layers.emplace_back();
    fence.mesh = Mesh::create(world, panel, status);
    fence.mode = SPLINELAY_LAYER_MODE_LINE;

    if (!actor.rebuild(input).ok()) {
        std::puts(actor.status().message); // the last good result is still showing
    }

    const Level level = Level::create(world, status);
    actor.set_level(level);
    fence.ground.emplace();
    actor.rebuild(input);

    engine.ground_height = 50;
    level.ground_changed(); // everywhere, or within some bounds
    level.settle([&](SplineActor &stale) { stale.rebuild(input); });

    Point end;
    end.position = {1300, 0, 0};
    actor.edit_points(1, 1, {end}); // from index 1, one point goes and these come
    input.points[1] = end;

    const char *text = "format = 2\n[[layers]]\nmesh = 'panel'\nmode = 'line'\nspacing = 200\n";
    const Preset preset = Preset::read(text, "gappy.toml", status);
    PresetAssets assets;
    assets.mesh = [&](const PresetMesh & /*named*/) { return Mesh::create(world, panel, status); };
    if (set_preset(input, preset, assets).ok()) {
        actor.rebuild(input);
    }
    return actor.status().ok() ? 0 : 1;
}
