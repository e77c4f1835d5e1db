#include "splinelay/host/map.h"

#include "lend.h"
#include "vector.h"

namespace splinelay::host {
namespace {

template <typename Visit> void for_each_point(const Map &map, Visit visit) {
    const std::vector<SplinelayMapPatch> grids = map.patches();
    for (uint32_t patch = 0; patch < grids.size(); ++patch) {
        const std::vector<SplinelayControlPoint> points = map.points(patch);
        for (uint32_t i = 0; i < points.size(); ++i) {
            visit(PointAddress{patch, i / grids[patch].rows, i % grids[patch].rows}, points[i].position);
        }
    }
}

} // namespace

SplinelayPatchMesh Tessellation::mesh(uint32_t patch) const {
    SplinelayPatchMesh result{};
    splinelay_tessellation_mesh(get(), patch, &result, sizeof result, nullptr);
    return result;
}

Primitive Tessellation::primitive(uint32_t patch) const {
    const SplinelayPatchMesh source = mesh(patch);
    const size_t vertices = source.vertex_count;
    Primitive result{};
    result.vertex_count = source.vertex_count;
    result.index_count = source.index_count;
    result.index_size = vertices > UINT16_MAX ? sizeof(uint32_t) : sizeof(uint16_t);
    result.has_tangents = result.has_colors = result.uv_set_count = 1;
    result.indices = copy_of(source.indices, source.index_count);
    result.positions = copy_of(source.positions, 3 * vertices);
    result.normals = copy_of(source.normals, 3 * vertices);
    result.tangents = copy_of(source.tangents, 4 * vertices);
    result.colors = copy_of(source.colors, 4 * vertices);
    result.uv_sets[0] = copy_of(source.uvs, 2 * vertices);
    return result;
}

Map Map::read(const World &world, std::string_view bytes, const MapDef &def, Status &status) {
    SplinelayMapDef raw = static_cast<const SplinelayMapDef &>(def);
    raw.name = def.name.c_str();
    SplinelayMap *map = nullptr;
    status.status = splinelay_map_read(world.get(), bytes.data(), bytes.size(), &raw, &map, &status);
    return Map(map);
}

std::vector<SplinelayMapPatch> Map::patches() const {
    std::vector<SplinelayMapPatch> result(splinelay_map_patch_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_map_patch(get(), i, &result[i], sizeof(SplinelayMapPatch), nullptr);
    }
    return result;
}

std::vector<SplinelayControlPoint> Map::points(uint32_t patch) const {
    SplinelayMapPatch grid{};
    splinelay_map_patch(get(), patch, &grid, sizeof grid, nullptr);
    std::vector<SplinelayControlPoint> result(size_t{grid.columns} * grid.rows);
    splinelay_map_points(get(), patch, result.data(), count_of(result), nullptr);
    return result;
}

std::optional<SplinelayControlPoint> Map::point(const PointAddress &address) const {
    SplinelayMapPatch grid{};
    splinelay_map_patch(get(), address.patch, &grid, sizeof grid, nullptr);
    if (address.column >= grid.columns || address.row >= grid.rows) {
        return std::nullopt;
    }
    return points(address.patch)[size_t{address.column} * grid.rows + address.row];
}

std::optional<PointAddress> Map::pick(const SplinelayVec3 &origin, const SplinelayVec3 &direction,
                                      double radians) const {
    using namespace vector;
    std::optional<PointAddress> nearest;
    for_each_point(*this, [&](const PointAddress &address, const SplinelayVec3 &position) {
        const double angle = std::atan2(length(cross(position - origin, direction)), dot(position - origin, direction));
        if (angle < radians && length(direction) > 0) {
            radians = angle;
            nearest = address;
        }
    });
    return nearest;
}

std::vector<PointAddress> Map::nearest(const SplinelayVec3 &position) const {
    using namespace vector;
    std::vector<PointAddress> found;
    SplinelayVec3 place{};
    for_each_point(*this, [&](const PointAddress &address, const SplinelayVec3 &at) {
        if (found.empty() || length(at - position) < length(place - position)) {
            found = {address};
            place = at;
        } else if (length(at - place) == 0) {
            found.push_back(address);
        }
    });
    return found;
}

Status Map::paint(const PointAddress &address, const Color &color) const {
    Status status;
    status.status = splinelay_map_paint(get(), address.patch, address.column, address.row, color.data(), &status);
    return status;
}

std::string Map::write(Status &status) const {
    size_t size = 0;
    status.status = splinelay_map_write(get(), nullptr, 0, &size, &status);
    std::string bytes(size, '\0');
    if (status.ok()) {
        status.status = splinelay_map_write(get(), bytes.data(), bytes.size(), &size, &status);
    }
    bytes.resize(status.ok() ? size : 0);
    return bytes;
}

Tessellation Map::tessellate(const TessellationDef &def, Status &status) const {
    SplinelayTessellation *tessellation = nullptr;
    status.status = splinelay_map_tessellate(get(), &def, nullptr, &tessellation, &status);
    return Tessellation(tessellation);
}

} // namespace splinelay::host
