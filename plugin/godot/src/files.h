// Whole files, by Godot's paths. A call that fails returns the reason, and changes nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace splinelay::godot {

/// `what` names the sort of file, as in "a map", if it is too large.
std::optional<std::string> read_file(const std::string &path, const std::string &what, int64_t most_mib,
                                     std::string &bytes);
/// Whether the file, with its symbolic links followed, is somewhere in the folder.
bool lies_in(const std::string &path, const std::string &folder);
/// Makes the file, or replaces it, in one step.
std::optional<std::string> replace_file(const std::string &path, const std::string &bytes);

} // namespace splinelay::godot
