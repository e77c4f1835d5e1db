#include "files.h"

#include "gd/packed.h"

#include <filesystem>
#include <fstream>

namespace splinelay::godot {
namespace {

namespace fs = std::filesystem;

gd::Variant ask_file_access(const char *method, const std::string &path) {
    return gd::singleton("ClassDB").call("class_call_static", "FileAccess", method, path);
}

fs::path real_path(const std::string &path, std::error_code &error) {
    return fs::weakly_canonical(fs::u8path(gd::singleton("ProjectSettings").call("globalize_path", path).to_string()),
                                error);
}

} // namespace

bool file_exists(const std::string &path) {
    return ask_file_access("file_exists", path).to_bool();
}

std::string digest_of(const std::string &path) {
    return ask_file_access("get_sha256", path).to_string();
}

void remove_file(const std::string &path) {
    std::error_code error;
    fs::remove(real_path(path, error), error);
}

bool lies_in(const std::string &path, const std::string &folder) {
    std::error_code error;
    const fs::path within = real_path(path, error).lexically_relative(real_path(folder, error));
    return !within.empty() && *within.begin() != "..";
}

// Through Godot, which finds the file in an exported game too.
std::optional<std::string> read_file(const std::string &path, const std::string &what, int64_t most_mib,
                                     std::string &bytes) {
    const gd::Variant file = gd::singleton("ClassDB").call("class_call_static", "FileAccess", "open", path, 1);
    if (!file.object()) {
        return path + (file_exists(path) ? ": cannot be read." : ": there is no such file.");
    }
    const int64_t size = file.call("get_length").to_int();
    if (size > most_mib << 20) {
        return path + ": " + what + " may have at most " + std::to_string(most_mib) + " MiB.";
    }
    const gd::Packed<uint8_t> read(file.call("get_buffer", size));
    bytes.assign(read.begin(), read.end());
    return std::nullopt;
}

// Not through Godot, whose rename removes the old file first on some systems.
std::optional<std::string> replace_file(const std::string &path, const std::string &bytes) {
    std::error_code error;
    const fs::path target = real_path(path, error);
    const bool exists = !error && fs::exists(target, error);
    if (error || !target.has_filename() || (exists && !std::fstream(target, std::ios::in | std::ios::out))) {
        return path + ": cannot be written.";
    }
    // A file or a link that has the draft's name is not ours to write into.
    fs::path draft = fs::path(target).concat(".saving");
    for (std::error_code absent; fs::is_regular_file(draft, absent) || fs::is_symlink(draft, absent);) {
        draft.concat("_");
    }
    std::ofstream out(draft, std::ios::binary);
    if (!out) {
        return path + ": its folder cannot be written.";
    }
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    if (out && exists) {
        fs::permissions(draft, fs::status(target, error).permissions(), error);
    }
    if (out) {
        fs::rename(draft, target, error);
    }
    if (!out || error) {
        fs::remove(draft, error);
        return path + ": cannot be written.";
    }
    return std::nullopt;
}

} // namespace splinelay::godot
