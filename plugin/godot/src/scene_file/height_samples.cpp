#include "scene_file/height_samples.h"

#include "files.h"
#include "gd/editor_plugin.h"
#include "gd/packed.h"
#include "preset/names.h"

#include <cmath>
#include <cstring>

namespace splinelay::godot {
namespace {

/// This holds the most samples that a terrain can have, at 64 bits each.
constexpr int64_t most_mib = 129;

BaseHeights refused(const std::string &path, const std::string &problem) {
    return {0, 0, {}, path + " " + problem + "."};
}

/// Whether the samples are to run from 0 for black to 1 for white. Otherwise they are the file's own numbers.
bool are_shares(const host::SceneGround &ground) {
    return ground.has_height_range != 0 && ground.sample_unit == 0;
}

bool is_deep_png(const std::string &path, const std::string &bytes) {
    constexpr size_t bit_depth = 24;
    return extension_of(path) == "png" && bytes.size() > bit_depth + 1 && bytes[bit_depth] == 16;
}

bool fits(double columns, double rows) {
    return columns >= 2 && rows >= 2 && columns * rows <= most_node_samples;
}

/// This is a `sample_type`, such as "i16be".
struct RawType {
    explicit RawType(const std::string &name)
        : sort(name[0]), size(std::strtoul(&name[1], nullptr, 10) / 8), is_big_endian(name.find("be") != name.npos) {}

    bool is_known() const {
        return sort == 'f' ? size == 4 || size == 8 : (sort == 'u' || sort == 'i') && size > 0 && size <= 4;
    }

    /// With `is_share`, a whole number runs from 0 to 1 over the range of its type.
    float decode(const char *bytes, bool is_share) const {
        uint64_t bits = 0;
        for (size_t index = 0; index < size; ++index) {
            bits = bits << 8U | static_cast<unsigned char>(bytes[is_big_endian ? index : size - 1 - index]);
        }
        if (sort == 'f') {
            const auto low_bits = static_cast<uint32_t>(bits);
            double wide = 0;
            float single = 0;
            std::memcpy(&wide, &bits, sizeof wide);
            std::memcpy(&single, &low_bits, sizeof single);
            return size == sizeof wide ? static_cast<float>(wide) : single;
        }
        const double count = std::ldexp(1, static_cast<int>(8 * size));
        const double lowest = sort == 'i' ? -count / 2 : 0;
        const double above_lowest = std::fmod(static_cast<double>(bits) - lowest, count);
        return static_cast<float>(is_share ? above_lowest / (count - 1) : above_lowest + lowest);
    }

    char sort;
    size_t size;
    bool is_big_endian;
};

BaseHeights read_raw(const host::SceneGround &ground, const std::string &path, const std::string &bytes, RawType type) {
    if (!type.is_known()) {
        return refused(path, "has the unknown sample_type \"" + ground.sample_type + "\"");
    }
    const auto side =
        static_cast<uint32_t>(std::sqrt(static_cast<double>(bytes.size()) / static_cast<double>(type.size)));
    BaseHeights read{ground.columns != 0 ? ground.columns : side, ground.rows != 0 ? ground.rows : side, {}, {}};
    if (!fits(read.columns, read.rows) || size_t{read.columns} * read.rows * type.size != bytes.size()) {
        return refused(path, "is not a square or the grid that `samples` gives, of at most 4,097 × 4,097 samples");
    }
    for (size_t at = 0; at < bytes.size(); at += type.size) {
        read.heights.push_back(type.decode(&bytes[at], are_shares(ground)));
    }
    return read;
}

/// Godot's own loader would keep 8 bits of a 16-bit PNG.
gd::Variant load_image(const std::string &path, const std::string &bytes, std::vector<std::string> &warnings) {
    constexpr size_t color_type = 25;
    if (is_deep_png(path, bytes) && bytes[color_type] == 0) {
        const gd::Variant reader =
            gd::singleton("ResourceLoader").call("load", gd::beside_library("../heightmap_file.gd"));
        return reader.call("read", path).get("image");
    }
    if (is_deep_png(path, bytes)) {
        warnings.push_back(path + " is not plain grey, so Godot reads only 8 of its 16 bits, which gives terraces.");
    }
    const gd::Variant image = gd::instantiate("Image");
    const gd::Variant whole = gd::singleton("ProjectSettings").call("globalize_path", path);
    return image.call("load", whole).to_int() == 0 ? image : gd::Variant();
}

BaseHeights read_image(const gd::Variant &image, const std::string &path) {
    if (!image.object()) {
        return refused(path, "is damaged");
    }
    BaseHeights read{static_cast<uint32_t>(image.call("get_width").to_int()),
                     static_cast<uint32_t>(image.call("get_height").to_int()),
                     {},
                     {}};
    if (!fits(read.columns, read.rows)) {
        return refused(path, "must have from 2 × 2 to 4,097 × 4,097 samples");
    }
    constexpr int format_four_floats = 11;
    image.call("convert", format_four_floats);
    const gd::Packed<gd::Color> pixels(image.call("get_data").call("to_color_array"));
    for (const gd::Color &pixel : pixels) {
        read.heights.push_back(pixel.a < 0.5F ? NAN : pixel.r);
    }
    return read;
}

/// Surveys in metres have these numbers where they have no height.
bool is_missing(float sample, bool is_metres) {
    constexpr float largest = 3.4e38F;
    return !(std::abs(sample) < largest) || (is_metres && (sample == -9999 || sample == -32767 || sample == -32768));
}

} // namespace

BaseHeights read_height_samples(const host::SceneGround &ground, const std::string &path,
                                std::vector<std::string> &warnings) {
    std::string bytes;
    if (const auto problem = read_file(path, "a heightmap", most_mib, bytes)) {
        return {0, 0, {}, problem};
    }
    std::map<std::string, std::string> usual_types{
        {"r8", "u8"}, {"r16", "u16le"}, {"raw", "u16le"}, {"r32", "f32le"}, {"hgt", "i16be"}};
    const std::string extension = extension_of(path);
    const std::string raw_type = ground.sample_type.empty() ? usual_types[extension] : ground.sample_type;
    BaseHeights read = !raw_type.empty() ? read_raw(ground, path, bytes, RawType(raw_type))
                       : extension == "png" || extension == "exr"
                           ? read_image(load_image(path, bytes, warnings), path)
                           : refused(path, "is not a PNG, EXR or raw file, which are those that Godot reads");
    const bool is_scaled = extension == "png" && !are_shares(ground);
    const float white = !is_scaled ? 1.0F : is_deep_png(path, bytes) ? 65535.0F : 255.0F;
    for (float &sample : read.heights) {
        sample = is_missing(sample, !are_shares(ground)) ? NAN : sample * white;
    }
    return read;
}

} // namespace splinelay::godot
