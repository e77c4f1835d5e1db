// An engine that only keeps what it is given, and fails the test if the interface's promises are broken.
#pragma once

#include "splinelay/host/spline_actor.h"

#include <map>
#include <thread>

namespace splinelay::host::test {

// One hash for each piece or chunk that can be seen, sorted. It does not depend on which component holds what.
using Picture = std::vector<uint64_t>;

// The height of a fake terrain at an x and y.
using Terrain = std::function<double(double x, double y)>;

// What new splines of the C ABI give in a new level, without spline actors. The points must have their ids.
std::vector<Picture> fresh_pictures(const World &world, std::vector<Input> inputs, const Terrain &terrain,
                                    Network network = {});

struct FakeComponent {
    Kind kind = Kind::instances;
    // Absent on the user's own components.
    std::optional<Label> label;
    // As at its creation.
    Style mould;
    Style style;
    // Hashes: of each instance, or the one of a segment, chunk or actor.
    std::vector<uint64_t> pieces;
};

struct Calls {
    size_t created = 0;
    size_t destroyed = 0;
    size_t restyled = 0;
    size_t instances_written = 0;
    size_t ranges = 0;
    size_t segments = 0;
    size_t chunks = 0;
    size_t slabs = 0;
    size_t actors = 0;
    size_t listed = 0;
    size_t traces = 0;
    std::vector<Key> finished;

    size_t moved() const { return instances_written + segments + chunks + actors; }
    size_t total() const { return created + destroyed + restyled + moved() + finished.size(); }
};

class FakeEngine final : public Engine {
public:
    std::map<Component, FakeComponent> components;
    Calls calls;
    // Null runs a job at once.
    std::function<void(const std::function<void()> &)> on_job;
    Terrain terrain = [](double x, double y) { return -200 + 0.01 * x + 0.02 * y; };

    Picture picture() const;
    size_t count(Kind kind) const;
    Component add(const FakeComponent &component);

    Component create(const Key &key, const Style &style) override;
    void destroy(Component component) override;
    void set_style(Component component, Kind kind, const Style &style) override;
    void set_instances(Component component, const Style &style, const Instances &instances) override;
    void set_chunk(Component component, const Style &style, const Chunk &chunk) override;
    void set_actor(Component component, const Style &style, const SplinelayTransform &transform) override;
    void set_segment(Component component, const Style &style, const SplinelaySegment &segment,
                     const CustomData &custom_data) override;
    void finish(Component component, const Label &label) override;
    bool exists(Component component) override { return components.count(component) != 0; }
    std::vector<FoundComponent> list() override;
    void trace(const Rays &rays) override;
    void start_job(const std::function<void()> &job) override { on_job ? on_job(job) : job(); }

private:
    FakeComponent &ours(Component component);
    FakeComponent &ours(Component component, Kind kind);

    Component last_id_ = 0;
    std::thread::id thread_ = std::this_thread::get_id();
};

} // namespace splinelay::host::test
