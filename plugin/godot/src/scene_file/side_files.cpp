#include "scene_file/side_files.h"

#include "files.h"
#include "gd/variant.h"
#include "splinelay/host/hash.h"

#include <algorithm>

namespace splinelay::godot {

std::string SideFiles::add(const std::string &title, const std::string &extension, const std::string &bytes) {
    constexpr int longest_title = 40;
    const gd::Variant stem = gd::Variant(scene_path_).call("get_basename");
    const std::string start =
        stem.to_string() + "_" + gd::Variant(title).call("validate_filename").call("left", longest_title).to_string();
    const auto mib = static_cast<int64_t>(bytes.size() >> 20U) + 1;
    for (host::Hash hash = host::Hash().add_all(bytes);; hash.add(1)) {
        std::string path = start;
        path.append("_").append(std::to_string(static_cast<uint32_t>(hash.value()))).append(".").append(extension);
        std::string present;
        const bool is_there = file_exists(path);
        if (!is_there) {
            files_[path] = bytes;
        }
        if (!is_there || (!read_file(path, "a file", mib, present) && present == bytes)) {
            return gd::Variant(path).call("get_file").to_string();
        }
    }
}

std::optional<std::string> SideFiles::write(const std::string &scene_text) const {
    std::optional<std::string> problem;
    std::vector<std::string> written;
    for (const auto &[path, bytes] : files_) {
        problem = problem ? problem : replace_file(path, bytes);
        if (!problem) {
            written.push_back(path);
        }
    }
    problem = problem ? problem : replace_file(scene_path_, scene_text);
    if (problem) {
        std::for_each(written.begin(), written.end(), remove_file);
    }
    return problem;
}

} // namespace splinelay::godot
