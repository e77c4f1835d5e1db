#include "preset/looks.h"

#include <cmath>

namespace splinelay::godot {
namespace {

constexpr const char *first_look_meta = "_splinelay_look";
constexpr int cull_disabled = 2;
constexpr int transparency_alpha = 1;
constexpr int filter_anisotropic = 5;

/// The library writes its inline tables with bare keys and basic strings, so only the keys differ from JSON.
std::string as_json(const std::string &table) {
    std::string json;
    bool is_quoted = false;
    for (size_t at = 0; at < table.size(); ++at) {
        if (!is_quoted && table.compare(at, 2, " =") == 0) {
            const size_t start = json.find_last_of("{ ,") + 1;
            json.insert(start, "\"").append("\":");
            ++at;
            continue;
        }
        json += table[at];
        if (is_quoted && table[at] == '\\' && at + 1 < table.size()) {
            json += table[++at];
        } else if (table[at] == '"') {
            is_quoted = !is_quoted;
        }
    }
    return json;
}

/// A text is in sRGB, as Godot's materials are, and a list of numbers is linear.
gd::Variant color_of(const gd::Variant &value) {
    if (value.type() == gd::Type::string) {
        return gd::Variant::construct(gd::Type::color, {value});
    }
    std::array<float, 4> parts{1, 1, 1, 1};
    const std::vector<gd::Variant> given = value.items();
    for (size_t index = 0; index < std::min(given.size(), parts.size()); ++index) {
        parts[index] = static_cast<float>(given[index].to_real());
    }
    return gd::Variant(gd::Color{parts[0], parts[1], parts[2], parts[3]}).call("linear_to_srgb");
}

std::string quoted(const std::string &text) {
    return gd::singleton("ClassDB").call("class_call_static", "JSON", "stringify", text).to_string();
}

std::string spelt(double number) {
    constexpr double steps = 1e4;
    return gd::Variant(std::round(number * steps) / steps).to_string();
}

/// Only a list of numbers can have an alpha.
std::string spelt(const gd::Variant &color, bool has_alpha) {
    if (!has_alpha || color.to_color().a >= 1) {
        return quoted("#" + color.call("to_html", false).to_string());
    }
    const auto [red, green, blue, alpha] = color.call("clamp").call("srgb_to_linear").to_color();
    return "[" + spelt(red) + ", " + spelt(green) + ", " + spelt(blue) + ", " + spelt(alpha) + "]";
}

std::string stamp_of(const gd::Variant &material) {
    return look_of(material, material.get("albedo_texture").object() ? "any" : "");
}

} // namespace

std::string texture_in(const std::string &look) {
    const gd::Variant table = table_in({{"", look}}, "");
    return table.to_bool() && table.call("has", "texture").to_bool() ? table.get("texture").to_string() : "";
}

std::string with_texture(const std::string &look, const std::string &path) {
    const std::string key = "texture = ";
    return gd::Variant(look).call("replace", key + quoted(texture_in(look)), key + quoted(path)).to_string();
}

std::string look_of(const gd::Variant &material, const std::string &texture) {
    std::string look = "{ color = " + spelt(material.get("albedo_color"), material.get("transparency").to_bool());
    if (!texture.empty()) {
        look += ", texture = " + quoted(texture);
    }
    if (material.get("emission_enabled").to_bool()) {
        look += ", emissive = " + spelt(material.get("emission"), false);
    }
    for (const std::string key : {"roughness", "metallic"}) {
        look.append(", ").append(key).append(" = ").append(spelt(material.get(key).to_real()));
    }
    return look + (material.get("cull_mode").to_int() == cull_disabled ? ", double_sided = true }" : " }");
}

bool has_its_first_look(const gd::Variant &material) {
    return material.is_a("BaseMaterial3D") &&
           material.call("get_meta", first_look_meta, "").to_string() == stamp_of(material);
}

gd::Variant table_in(const host::Extras &extras, const std::string &key) {
    const auto found = extras.find(key);
    const gd::Variant parser = gd::instantiate("JSON");
    return found != extras.end() && parser.call("parse", as_json(found->second)).to_int() == 0 ? parser.get("data")
                                                                                               : gd::Variant();
}

gd::Variant make_material(const std::string &name, const gd::Variant &table, const gd::Variant &folder,
                          AssetFinder &finder, std::vector<std::string> &warnings) {
    gd::Variant material = gd::instantiate("StandardMaterial3D");
    material.call("set_name", name);
    const auto has = [&](const char *key) { return table.call("has", key).to_bool(); };
    if (has("color")) {
        const gd::Variant color = color_of(table.get("color"));
        material.set("albedo_color", color);
        material.set("transparency", color.to_color().a < 1 ? transparency_alpha : 0);
    }
    if (has("emissive")) {
        material.set("emission_enabled", true);
        material.set("emission", color_of(table.get("emissive")));
    }
    for (const char *key : {"roughness", "metallic"}) {
        if (has(key)) {
            material.set(key, table.get(key));
        }
    }
    if (has("double_sided") && table.get("double_sided").to_bool()) {
        material.set("cull_mode", cull_disabled);
    }
    if (has("texture")) {
        const std::string path = path_from(folder, table.get("texture").to_string());
        if (const gd::Variant texture = finder.load_file(path, folder.to_string(), warnings);
            texture.is_a("Texture2D")) {
            material.set("albedo_texture", texture);
            // A road is mostly seen at a grazing angle.
            material.set("texture_filter", filter_anisotropic);
        } else {
            warnings.push_back("The material \"" + name + "\" has the texture " + path + ", which the project lacks.");
        }
    }
    material.call("set_meta", first_look_meta, stamp_of(material));
    return material;
}

} // namespace splinelay::godot
