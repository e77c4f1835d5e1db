// The files that an exported scene needs beside it.
//
// Each is named after its contents. So none replaces a file, and an earlier export stays whole until the new one is.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace splinelay::godot {

class SideFiles {
public:
    explicit SideFiles(std::string scene_path) : scene_path_(std::move(scene_path)) {}

    /// Gives the file's name. Nothing is written yet.
    std::string add(const std::string &title, const std::string &extension, const std::string &bytes);
    /// Writes them, and then the scene. After a failure it gives the reason, and the folder is as it was.
    std::optional<std::string> write(const std::string &scene_text) const;

private:
    std::string scene_path_;
    /// This has the bytes of each file that is not there yet, by its path.
    std::map<std::string, std::string> files_;
};

} // namespace splinelay::godot
