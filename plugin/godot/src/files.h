// Whole files, by Godot's paths. A call that fails returns the reason, and changes nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace splinelay::godot {

bool file_exists(const std::string &path);
/// Gives the file's SHA-256, or an empty text if it cannot be read.
std::string digest_of(const std::string &path);
/// `what` names the sort of file, as in "a map", if it is too large.
std::optional<std::string> read_file(const std::string &path, const std::string &what, int64_t most_mib,
                                     std::string &bytes);
/// Whether the file, with its symbolic links followed, is somewhere in the folder.
bool lies_in(const std::string &path, const std::string &folder);
/// Makes the file, or replaces it, in one step.
std::optional<std::string> replace_file(const std::string &path, const std::string &bytes);
/// Removes a file, if it can.
void remove_file(const std::string &path);

} // namespace splinelay::godot
