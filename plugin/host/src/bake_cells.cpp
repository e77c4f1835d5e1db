// A layout as plain lists by cell, for engines that keep a bake in components and assets of their own.
#include "splinelay/host/bake.h"

#include "splinelay/host/hash.h"
#include "vector.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace splinelay::host {
namespace cells {
namespace {

using namespace vector;

// This engine has no components. It only sums up the labels, which do not depend on the order of the edits.
class LabelSum : public Engine {
public:
    uint64_t sum = 0;

    Component create(const Key &, const Style &) override { return ++last_; }
    void destroy(Component) override {}
    void set_style(Component, Kind, const Style &) override {}
    void set_instances(Component, const Style &, const Instances &) override {}
    void set_chunk(Component, const Style &, const Chunk &) override {}
    void set_actor(Component, const Style &, const SplinelayTransform &) override {}
    void set_segment(Component, const Style &, const SplinelaySegment &, const CustomData &) override {}
    void finish(Component, const Label &label) override {
        sum += Hash().add(label.mould, label.style, label.content).value();
    }
    bool exists(Component) override { return true; }
    std::vector<FoundComponent> list() override { return {}; }

private:
    Component last_ = 0;
};

uint64_t hash_chunk(const Chunk &chunk) {
    Hash hash;
    for (const Primitive &primitive : chunk.primitives) {
        hash.add(primitive.material, primitive.lod).add_all(primitive.indices).add_all(primitive.positions);
        hash.add_all(primitive.normals).add_all(primitive.tangents).add_all(primitive.colors);
        for (const std::vector<float> &set : primitive.uv_sets) {
            hash.add_all(set);
        }
        hash.add(primitive.custom_data_count).add_all(primitive.custom_data[0]).add_all(primitive.custom_data[1]);
    }
    for (const SplinelayHull &slab : chunk.slabs.list()) {
        hash.add(slab.is_convex).add_bytes(slab.positions, sizeof(float) * 3 * slab.vertex_count);
    }
    return hash.value();
}

class Sorter final : public LabelSum {
public:
    Sorter(const World &world, const CellGrid &grid) : def_(world.def()), grid_(grid) {}

    // These say what it takes: bent pieces with custom data, and all else.
    bool takes_custom_curves = true;
    bool takes_the_rest = true;

    void set_instances(Component, const Style &style, const Instances &instances) override {
        std::map<Cell *, BakedInstances> shares;
        for (uint32_t i = 0; takes_the_rest && i < instances.count(); ++i) {
            const SplinelayTransform transform = instances.transform(i);
            BakedInstances &share = shares[&cell_at(transform.position)];
            share.transforms.push_back(transform);
            share.floats.push_back(instances.custom_data(i));
        }
        for (auto &[cell, share] : shares) {
            share.style = style;
            share.changed = {{0, share.count()}};
            cell->instances.push_back(std::move(share));
        }
    }

    void set_chunk(Component, const Style &style, const Chunk &chunk) override {
        const bool has_custom_data = !chunk.primitives.empty() && chunk.primitives[0].custom_data_count > 0;
        if (has_custom_data ? takes_custom_curves : takes_the_rest) {
            cell_at((chunk.bounds.min + chunk.bounds.max) * 0.5).chunks.push_back({chunk, style, hash_chunk(chunk)});
        }
    }

    void set_segment(Component, const Style &style, const SplinelaySegment &segment,
                     const CustomData &custom_data) override {
        if (style.custom_data_count > 0) {
            cell_at((segment.start.position + segment.end.position) * 0.5)
                .segments.push_back({style, segment, custom_data});
        }
    }

    void set_actor(Component, const Style &style, const SplinelayTransform &transform) override {
        if (takes_the_rest) {
            cell_at(transform.position).actors.push_back({style, transform});
        }
    }

    std::vector<Cell> take_cells() {
        std::vector<Cell> list;
        for (auto &entry : cells_) {
            Gathered &gathered = entry.second;
            if (grid_.size > 0) {
                move_origin(gathered.cell, (gathered.reach.min + gathered.reach.max) * 0.5);
            }
            list.push_back(std::move(gathered.cell));
        }
        return list;
    }

private:
    struct Gathered {
        Cell cell;
        SplinelayBounds reach;
    };

    Cell &cell_at(const SplinelayVec3 &local) {
        const SplinelayTransform &to_world = grid_.to_world;
        const SplinelayVec3 place = to_world.position + rotate(to_world.rotation, local * to_world.scale);
        const auto index = [&](SplinelayAxis axis) {
            // The limit keeps the conversion defined for any size.
            constexpr double most = 1e15;
            const double steps = grid_.size > 0 ? std::floor(dot(place, direction_of(axis)) / grid_.size) : 0;
            return static_cast<int64_t>(std::clamp(steps, -most, most));
        };
        const std::pair square(index(def_.forward), index(def_.right));
        auto &[cell, reach] = cells_.try_emplace(square, Gathered{{}, {local, local}}).first->second;
        std::tie(cell.x, cell.y) = square;
        reach.min = {std::min(reach.min.x, local.x), std::min(reach.min.y, local.y), std::min(reach.min.z, local.z)};
        reach.max = {std::max(reach.max.x, local.x), std::max(reach.max.y, local.y), std::max(reach.max.z, local.z)};
        return cell;
    }

    static void move_origin(Cell &cell, const SplinelayVec3 &origin) {
        cell.origin = origin;
        for (BakedInstances &instances : cell.instances) {
            for (SplinelayTransform &transform : instances.transforms) {
                transform.position = transform.position - origin;
            }
        }
        for (BakedChunk &chunk : cell.chunks) {
            chunk.origin = chunk.origin - origin;
            chunk.bounds = {chunk.bounds.min - origin, chunk.bounds.max - origin};
        }
        for (BakedSegment &baked : cell.segments) {
            baked.segment.start.position = baked.segment.start.position - origin;
            baked.segment.end.position = baked.segment.end.position - origin;
        }
        for (BakedActor &actor : cell.actors) {
            actor.transform.position = actor.transform.position - origin;
        }
    }

    const SplinelayWorldDef &def_;
    const CellGrid &grid_;
    std::map<std::pair<int64_t, int64_t>, Gathered> cells_;
};

} // namespace
} // namespace cells

std::vector<Cell> bake_cells(const World &world, const Layout &layout, const CellGrid &grid, Curves curves,
                             const Slabs &slabs, Status &status) {
    cells::Sorter sorter(world, grid);
    sorter.takes_custom_curves = curves == Curves::chunks;
    status = bake_components(world, layout, Batching::per_group, Curves::chunks, sorter, slabs);
    if (status.ok() && !sorter.takes_custom_curves) {
        sorter.takes_custom_curves = true;
        sorter.takes_the_rest = false;
        status = bake_components(world, layout, Batching::per_group, curves, sorter, slabs);
    }
    return sorter.take_cells();
}

uint64_t fingerprint(const World &world, const Layout &layout) {
    cells::LabelSum labels;
    // Segments are far cheaper to hash than their triangles.
    bake_components(world, layout, Batching::per_group, Curves::spline_meshes, labels);
    return labels.sum;
}

} // namespace splinelay::host
