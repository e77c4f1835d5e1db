#include "fake_engine.h"

#include "splinelay/host/hash.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace splinelay::host::test {
namespace {

uint64_t shape_of(const SplinelayTransform &transform) {
    return Hash().add(transform).value();
}

uint64_t shape_of(SplinelaySegment segment) {
    segment.start.distance = segment.end.distance = 0;
    return Hash().add(segment.start, segment.end, segment.up).value();
}

uint64_t shape_of(const Chunk &chunk) {
    Hash hash;
    for (const Primitive &primitive : chunk.primitives) {
        REQUIRE(primitive.positions.size() == size_t{3} * primitive.vertex_count);
        hash.add_all(primitive.positions).add_all(primitive.normals).add_all(primitive.indices);
    }
    return hash.add(chunk.origin).value();
}

// Takes a Style, a SplinelayGroup or a SplinelayChunk.
template <typename Look>
uint64_t seen(const Look &look, SplinelayHandle asset, const std::vector<SplinelayHandle> &materials, uint64_t shape) {
    Hash hash;
    hash.add(look.user_handle, look.cull_distance, look.collision, look.response);
    hash.add(static_cast<bool>(look.receive_decals), static_cast<bool>(look.cast_shadows));
    return hash.add(asset, shape).add_all(materials).value();
}

void add_run(const SplinelayGroup &group, const SplinelayRun &run, Curves curves, Picture &picture) {
    const std::vector<SplinelayHandle> materials(group.materials, group.materials + group.material_count);
    for (uint32_t i = 0; i < run.count; ++i) {
        if (run.instances != nullptr) {
            const SplinelayInstance &at = run.instances[i];
            const SplinelayTransform transform{
                {run.origin.x + at.position[0], run.origin.y + at.position[1], run.origin.z + at.position[2]},
                {at.rotation[0], at.rotation[1], at.rotation[2], at.rotation[3]},
                {at.scale[0], at.scale[1], at.scale[2]}};
            picture.push_back(seen(group, group.asset, materials, shape_of(transform)));
        } else if (curves == Curves::spline_meshes && run.segments[i].needs_baking == 0) {
            picture.push_back(seen(group, group.asset, materials, shape_of(run.segments[i])));
        }
    }
}

} // namespace

Picture fresh_picture(const World &world, Input input) {
    Status status;
    const Spline spline = Spline::create(world, status);
    REQUIRE(input.send_to(spline.get()).ok());
    const Layout layout = spline.rebuild(nullptr, status);
    REQUIRE(status.ok());

    Picture picture;
    const std::vector<SplinelayGroup> groups = layout.groups();
    for (uint32_t g = 0; g < groups.size(); ++g) {
        for (uint32_t r = 0; r < groups[g].run_count; ++r) {
            SplinelayRun run{};
            REQUIRE(splinelay_layout_run(layout.get(), g, r, &run, sizeof run, nullptr) == SPLINELAY_STATUS_OK);
            add_run(groups[g], run, input.curves, picture);
        }
    }

    const auto contents = input.curves == Curves::chunks ? SPLINELAY_CONTENTS_SEGMENTS : SPLINELAY_CONTENTS_FLAGGED;
    const Geometry geometry = Geometry::create(world, layout, contents, {}, nullptr, status);
    REQUIRE(status.ok());
    for (uint32_t i = 0; i < geometry.chunk_count(); ++i) {
        Chunk chunk = geometry.describe(i);
        REQUIRE(geometry.write({{i, &chunk}}, nullptr).ok());
        std::vector<SplinelayHandle> materials(chunk.primitives.size());
        std::transform(chunk.primitives.begin(), chunk.primitives.end(), materials.begin(),
                       [](const Primitive &primitive) { return primitive.material; });
        picture.push_back(seen(chunk, 0, materials, shape_of(chunk)));
    }
    std::sort(picture.begin(), picture.end());
    return picture;
}

Picture FakeEngine::picture() const {
    Picture picture;
    for (const auto &entry : components) {
        const FakeComponent &component = entry.second;
        if (!component.label) {
            continue;
        }
        REQUIRE(!component.pieces.empty());
        REQUIRE(component.made_from == component.style.user_handle);
        for (const uint64_t shape : component.pieces) {
            picture.push_back(seen(component.style, component.style.asset, component.style.materials, shape));
        }
    }
    std::sort(picture.begin(), picture.end());
    return picture;
}

size_t FakeEngine::count(Kind kind) const {
    return static_cast<size_t>(std::count_if(components.begin(), components.end(), [kind](const auto &entry) {
        return entry.second.label && entry.second.kind == kind;
    }));
}

Component FakeEngine::add(const FakeComponent &component) {
    components[++last_id_] = component;
    return last_id_;
}

Component FakeEngine::create(const Key &key, const Style &style) {
    ++calls.created;
    return add({key.kind, Label{key}, style.user_handle, {}, {}});
}

void FakeEngine::destroy(Component component) {
    ++calls.destroyed;
    ours(component);
    components.erase(component);
}

void FakeEngine::set_style(Component component, Kind kind, const Style &style) {
    ++calls.restyled;
    ours(component, kind).style = style;
}

void FakeEngine::set_instances(Component component, const Style & /*style*/, const Instances &instances) {
    std::vector<uint64_t> &pieces = ours(component, Kind::instances).pieces;
    pieces.resize(std::min<size_t>(pieces.size(), instances.count()));
    uint32_t lowest = 0;
    for (const IndexRange &range : instances.changed) {
        REQUIRE((range.count > 0 && range.first >= lowest && range.first <= pieces.size()));
        lowest = range.first + range.count + 1;
        pieces.resize(std::max<size_t>(pieces.size(), range.first + range.count));
        for (uint32_t i = range.first; i < range.first + range.count; ++i) {
            pieces[i] = shape_of(instances.transform(i));
        }
        calls.instances_written += range.count;
        ++calls.ranges;
    }
    REQUIRE(pieces.size() == instances.count());
}

void FakeEngine::set_chunk(Component component, const Style &style, const Chunk &chunk) {
    ++calls.chunks;
    REQUIRE(style.materials.size() == chunk.primitives.size());
    ours(component, Kind::chunk).pieces = {shape_of(chunk)};
}

void FakeEngine::set_actor(Component component, const Style & /*style*/, const SplinelayTransform &transform) {
    ++calls.actors;
    ours(component, Kind::actor).pieces = {shape_of(transform)};
}

void FakeEngine::set_segment(Component component, const Style & /*style*/, const SplinelaySegment &segment,
                             const CustomData &) {
    ++calls.segments;
    ours(component, Kind::spline_mesh).pieces = {shape_of(segment)};
}

void FakeEngine::finish(Component component, const Label &label) {
    calls.finished.push_back(label.key);
    std::optional<Label> &kept = ours(component, label.key.kind).label;
    REQUIRE((label.key.kind != Kind::actor || (kept && kept->key == label.key)));
    // As an engine that saves it would.
    kept = Label::from_text(label.to_text());
}

std::vector<FoundComponent> FakeEngine::list() {
    ++calls.listed;
    std::vector<FoundComponent> found;
    for (const auto &entry : components) {
        if (const std::optional<Label> &label = entry.second.label) {
            found.push_back({entry.first, *label});
        }
    }
    return found;
}

FakeComponent &FakeEngine::ours(Component component) {
    REQUIRE(exists(component));
    REQUIRE(components[component].label.has_value());
    return components[component];
}

FakeComponent &FakeEngine::ours(Component component, Kind kind) {
    REQUIRE(ours(component).kind == kind);
    return components[component];
}

} // namespace splinelay::host::test
