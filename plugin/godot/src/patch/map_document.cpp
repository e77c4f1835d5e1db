#include "patch/map_document.h"

#include "gd/packed.h"
#include "world.h"

#include <filesystem>
#include <fstream>

namespace splinelay::godot {
namespace {

namespace fs = std::filesystem;

/// The library's limit, checked here before the file is in memory.
constexpr int64_t most_bytes = int64_t{256} << 20;

gd::Variant ask_file_access(const char *method, const std::string &path) {
    return gd::singleton("ClassDB").call("class_call_static", "FileAccess", method, path);
}

/// Through Godot, which finds the file in an exported game too.
MapDocument::Problem read_file(const std::string &path, std::string &bytes) {
    const gd::Variant file = gd::singleton("ClassDB").call("class_call_static", "FileAccess", "open", path, 1);
    if (!file.object()) {
        return path +
               (ask_file_access("file_exists", path).to_bool() ? ": cannot be read." : ": there is no such file.");
    }
    const int64_t size = file.call("get_length").to_int();
    if (size > most_bytes) {
        return path + ": a map may have at most 256 MiB.";
    }
    const gd::Packed<uint8_t> read(file.call("get_buffer", size));
    bytes.assign(read.begin(), read.end());
    return std::nullopt;
}

/// Not through Godot, whose rename removes the old file first on some systems.
MapDocument::Problem replace_file(const std::string &path, const std::string &bytes) {
    std::error_code error;
    const fs::path target =
        fs::canonical(fs::u8path(gd::singleton("ProjectSettings").call("globalize_path", path).to_string()), error);
    if (error || !std::fstream(target, std::ios::in | std::ios::out)) {
        return path + ": cannot be written.";
    }
    const fs::path draft = fs::path(target).concat(".saving");
    std::ofstream out(draft, std::ios::binary);
    if (!out) {
        return path + ": its folder cannot be written.";
    }
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    if (out) {
        fs::permissions(draft, fs::status(target, error).permissions(), error);
        fs::rename(draft, target, error);
    }
    if (!out || error) {
        fs::remove(draft, error);
        return path + ": cannot be written.";
    }
    return std::nullopt;
}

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
    if (Problem problem = read_file(path_, bytes)) {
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
    Problem problem = read_file(path_, on_disk);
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
