#include "preset/extras.h"

#include "preset/names.h"
#include "settings/settings.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

constexpr const char *extras_meta = "_splinelay_extras";
constexpr const char *key_prefix = "engine.godot.";
/// Holds what Automatic was saved as, so that a collider which someone has since changed in the file stands.
constexpr const char *automatic_key = "engine.godot.automatic_collider";
/// Says that Hulls was chosen for what would otherwise be opened as Automatic.
constexpr const char *chosen_hulls_key = "engine.godot.keeps_hulls";
/// Marks a resource that is Automatic although its file has Hulls, so that saving gives Hulls back.
constexpr const char *had_hulls_meta = "_splinelay_had_hulls";
/// Godot's PROPERTY_USAGE_STORAGE.
constexpr int64_t usage_storage = 2;

/// A property that the library has no setting for.
struct OwnProperty {
    const char *name;
    /// Of its resource. Null for a number.
    const char *class_name;
};

constexpr std::array<OwnProperty, 7> own_properties{{{"collision_layer", nullptr},
                                                     {"collision_mask", nullptr},
                                                     {"collision_sight_layer", nullptr},
                                                     {"render_layers", nullptr},
                                                     {"collision_material", "PhysicsMaterial"},
                                                     {"collision_shape", "Shape3D"},
                                                     {"mesh_hulls", "PackedScene"}}};

template <typename... Arguments> gd::Variant json(const char *method, const Arguments &...arguments) {
    return gd::singleton("ClassDB").call("class_call_static", "JSON", method, arguments...);
}

/// The resource, and then its pieces in the order of a file, each with the start of its keys.
std::vector<std::pair<std::string, gd::Variant>> owners_in(const gd::Variant &resource) {
    std::vector<gd::Variant> pieces = resource.get("pieces").items();
    const auto is_empty = [](const gd::Variant &piece) { return !piece.object(); };
    pieces.erase(std::remove_if(pieces.begin(), pieces.end(), is_empty), pieces.end());
    const auto list_of = [](const gd::Variant &piece) {
        const int64_t role = piece.get("role").to_int();
        return role == SPLINELAY_ROLE_FILLER ? SPLINELAY_ROLE_ORDINARY : role;
    };
    std::stable_sort(pieces.begin(), pieces.end(),
                     [&](const auto &a, const auto &b) { return list_of(a) < list_of(b); });
    std::vector<std::pair<std::string, gd::Variant>> owners{{key_prefix, resource}};
    for (size_t index = 0; index < pieces.size(); ++index) {
        owners.emplace_back(key_prefix + ("piece_" + std::to_string(index) + "_"), pieces[index]);
    }
    return owners;
}

/// The properties that a built-in resource saves, but for its script.
std::vector<std::string> stored_properties(const gd::Variant &resource) {
    std::vector<std::string> names;
    for (const gd::Variant &property : resource.call("get_property_list").items()) {
        const std::string name = property.get("name").to_string();
        if ((property.get("usage").to_int() & usage_storage) != 0 && name != "script") {
            names.push_back(name);
        }
    }
    return names;
}

/// A resource's path, or else its class and values as JSON. Empty if that cannot describe it.
std::string describe(const gd::Variant &resource) {
    if (has_own_file(resource)) {
        return resource.call("get_path").to_string();
    }
    if (resource.is_a("PackedScene")) {
        return {};
    }
    const gd::Variant class_name = resource.call("get_class");
    const gd::Variant fresh = gd::instantiate(class_name.to_string());
    const gd::Variant values = gd::dictionary({{"class", class_name}});
    for (const std::string &name : stored_properties(resource)) {
        if (resource.get(name) != fresh.get(name)) {
            values.set(name, json("from_native", resource.get(name)));
        }
    }
    return json("stringify", values, "", true, true).to_string();
}

/// Null unless the text gives one of this class. The file may be a stranger's, so no script comes from it.
gd::Variant find_or_make(const std::string &text, const std::string &class_name) {
    if (text.rfind("res://", 0) == 0) {
        const gd::Variant loader = gd::singleton("ResourceLoader");
        const bool exists = text.find("..") == std::string::npos && loader.call("exists", text).to_bool();
        const gd::Variant found = exists ? loader.call("load", text) : gd::Variant();
        return found.is_a(class_name) ? found : gd::Variant();
    }
    const gd::Variant parser = gd::instantiate("JSON");
    const gd::Variant values = parser.call("parse", text).to_int() == 0 ? parser.get("data") : gd::Variant();
    const std::string wanted = values.get("class").to_string();
    const gd::Variant classes = gd::singleton("ClassDB");
    if (class_name == "PackedScene" || !classes.call("class_exists", wanted).to_bool() ||
        !classes.call("is_parent_class", wanted, class_name).to_bool() ||
        !classes.call("can_instantiate", wanted).to_bool()) {
        return {};
    }
    gd::Variant made = gd::instantiate(wanted);
    for (const std::string &name : stored_properties(made)) {
        if (values.call("has", name).to_bool()) {
            made.set(name, json("to_native", values.get(name), false));
        }
    }
    return made;
}

/// Null unless the text suits the property.
gd::Variant value_of(const OwnProperty &property, const std::string &text) {
    if (property.class_name != nullptr) {
        return find_or_make(text, property.class_name);
    }
    const gd::Variant digits = text;
    return digits.call("is_valid_int").to_bool() ? digits.call("to_int") : gd::Variant();
}

void open_collider(const gd::Variant &resource, host::Extras &extras, bool may_be_driven_on) {
    const gd::Variant collider = resource.get("collider");
    const bool has_hulls = collider == gd::Variant(SPLINELAY_COLLIDER_HULLS);
    const auto automatic = extras.find(automatic_key);
    const bool was_automatic = automatic != extras.end() && automatic->second == collider.to_string();
    const bool keeps_hulls = extras.erase(chosen_hulls_key) > 0;
    if (was_automatic || (may_be_driven_on && has_hulls && !keeps_hulls && automatic == extras.end())) {
        resource.set("collider", collider_automatic);
        resource.call("set_meta", had_hulls_meta, has_hulls && may_be_driven_on ? true : gd::Variant());
    }
}

void save_collider(const gd::Variant &resource, host::Extras &extras, SplinelayCollider &collider,
                   bool may_be_driven_on) {
    if (resource.get("collider").to_int() != collider_automatic) {
        extras.erase(automatic_key);
        if (may_be_driven_on && collider == SPLINELAY_COLLIDER_HULLS) {
            extras[chosen_hulls_key] = "true";
        }
    } else if (may_be_driven_on && resource.call("has_meta", had_hulls_meta).to_bool()) {
        collider = SPLINELAY_COLLIDER_HULLS;
    } else {
        extras[automatic_key] = std::to_string(collider);
    }
}

} // namespace

void keep_extras(const gd::Variant &object, const host::Extras &extras) {
    const gd::Variant kept = gd::dictionary({});
    for (const auto &[key, value] : extras) {
        kept.set(key, value);
    }
    object.call("set_meta", extras_meta, extras.empty() ? gd::Variant() : kept);
}

host::Extras kept_extras(const gd::Variant &object) {
    host::Extras extras;
    const gd::Variant kept = object.call("get_meta", extras_meta, gd::dictionary({}));
    for (const gd::Variant &key : kept.call("keys").items()) {
        extras[key.to_string()] = kept.get(key).to_string();
    }
    return extras;
}

bool may_be_driven_on(const host::Layer &layer, const host::Input &style) {
    const bool bends = style.settings.mode == SPLINELAY_SPLINE_MODE_CURVE ||
                       (style.settings.mode != SPLINELAY_SPLINE_MODE_LINE && layer.mode != SPLINELAY_LAYER_MODE_LINE);
    return bends && (style.land.road || style.land.terrain || style.land.follow_ground);
}

void apply_extras(const gd::Variant &resource, host::Extras extras, std::vector<std::string> &warnings,
                  bool may_be_driven_on) {
    if (extras.erase("enabled") > 0) {
        resource.set("enabled", false);
    }
    open_collider(resource, extras, may_be_driven_on);
    for (const auto &[prefix, owner] : owners_in(resource)) {
        for (const OwnProperty &property : own_properties) {
            const auto found = extras.find(prefix + property.name);
            if (found == extras.end()) {
                continue;
            }
            if (const gd::Variant value = value_of(property, found->second); value.type() != gd::Type::nil) {
                owner.set(property.name, value);
                extras.erase(found);
            } else {
                warnings.push_back(found->first + " is \"" + found->second +
                                   "\", which the project lacks or the setting cannot take. It is kept for saving.");
            }
        }
    }
    keep_extras(resource, extras);
}

host::Extras gather_extras(const gd::Variant &resource, std::vector<std::string> &warnings, SplinelayCollider *collider,
                           bool may_be_driven_on) {
    host::Extras extras = kept_extras(resource);
    if (resource.get("enabled") == gd::Variant(false)) {
        extras["enabled"] = "false";
    }
    if (collider != nullptr) {
        save_collider(resource, extras, *collider, may_be_driven_on);
    }
    for (const auto &[prefix, owner] : owners_in(resource)) {
        const gd::Variant fresh = gd::instantiate(owner.call("get_class").to_string());
        for (const OwnProperty &property : own_properties) {
            const gd::Variant value = owner.get(property.name);
            if (property.class_name != nullptr ? !value.object() : value == fresh.get(property.name)) {
                continue;
            }
            const std::string text = value.object() ? describe(value) : value.to_string();
            if (text.empty()) {
                warnings.push_back("The " + std::string(property.name) + " of \"" + resource.get("label").to_string() +
                                   "\" is left out, since it has no file. Save it to one.");
            } else {
                extras[prefix + property.name] = text;
            }
        }
    }
    return extras;
}

} // namespace splinelay::godot
