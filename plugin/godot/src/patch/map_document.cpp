#include "patch/map_document.h"

#include "files.h"
#include "world.h"

namespace splinelay::godot {
namespace {

/// The library's limit, checked here before the file is in memory.
constexpr int64_t most_mib = 256;

host::Color color_of(const SplinelayControlPoint &point) {
    return {point.color[0], point.color[1], point.color[2], point.color[3]};
}

/// In the patch that it was in, or else in any with a point at that column, row and position.
std::optional<host::PointAddress> find_again(const host::Map &map, host::PointAddress address,
                                             const SplinelayVec3 &at) {
    const auto is_there = [&] {
        const auto point = map.point(address);
        return point && point->position.x == at.x && point->position.y == at.y && point->position.z == at.z;
    };
    if (is_there()) {
        return address;
    }
    for (address.patch = 0; address.patch < splinelay_map_patch_count(map.get()); ++address.patch) {
        if (is_there()) {
            return address;
        }
    }
    return std::nullopt;
}

} // namespace

size_t MapDocument::take_lost_count() {
    return std::exchange(lost_count_, 0);
}

MapDocument::Problem MapDocument::refresh(const host::MapDef &def) {
    if (map_ &&
        (def.centimetres_per_unit != def_.centimetres_per_unit || def.zero_subdivisions != def_.zero_subdivisions)) {
        if (Problem problem = read(bytes_, def, true)) {
            return problem;
        }
    }
    std::string bytes;
    if (Problem problem = read_file(path_, "a map", most_mib, bytes)) {
        return problem;
    }
    return map_ && bytes == bytes_ ? std::nullopt : read(std::move(bytes), def, false);
}

MapDocument::Problem MapDocument::read(std::string bytes, const host::MapDef &def, bool is_same_file) {
    host::MapDef named = def;
    named.name = path_;
    host::Status status;
    const host::Map map = host::Map::read(world(), bytes, named, status);
    if (!status.ok()) {
        return status.message;
    }
    map_ = map;
    def_ = def;
    bytes_ = std::move(bytes);
    for (const auto &[key, stroke] : std::exchange(strokes_, {})) {
        const host::PointAddress old{std::get<0>(key), std::get<1>(key), std::get<2>(key)};
        const auto address = is_same_file ? old : find_again(map_, old, stroke.position);
        lost_count_ += !address || paint(*address, stroke.color) ? 1 : 0;
    }
    return std::nullopt;
}

MapDocument::Problem MapDocument::paint(const host::PointAddress &address, const host::Color &color) {
    const std::optional<SplinelayControlPoint> before = map_.point(address);
    if (!before) {
        return "there is no such control point";
    }
    if (const host::Status status = map_.paint(address, color); !status.ok()) {
        return status.message;
    }
    const Stroke first{before->position, color_of(*before), {}};
    const auto stroke = strokes_.try_emplace({address.patch, address.column, address.row}, first).first;
    stroke->second.color = color;
    if (color == stroke->second.saved) {
        strokes_.erase(stroke);
    }
    return std::nullopt;
}

MapDocument::Problem MapDocument::save() {
    std::string on_disk;
    Problem problem = read_file(path_, "a map", most_mib, on_disk);
    if (!problem && on_disk != bytes_) {
        problem = read(std::move(on_disk), def_, false);
    }
    if (problem || !is_modified()) {
        return problem;
    }
    host::Status status;
    std::string bytes = map_.write(status);
    problem = status.ok() ? replace_file(path_, bytes) : status.message;
    if (!problem) {
        bytes_ = std::move(bytes);
        strokes_.clear();
    }
    return problem;
}

} // namespace splinelay::godot
