#include "gd/class.h"

#include <algorithm>

namespace gd {
namespace {

/// Arrays are shared by reference, so each object takes a copy, of the right item type.
Variant owned_copy(const ValueType &type, const Variant &value) {
    if (type.hint == Hint::array_type) {
        Variant list = array_of(type.hint_text);
        if (value.type() == Type::array) {
            list.call("assign", value);
        }
        return list;
    }
    return value.type() >= Type::dictionary ? value.call("duplicate") : value;
}

} // namespace

const GDExtensionInstanceBindingCallbacks instance_binding = {
    [](void *, void *) -> void * { return nullptr; },
    [](void *, void *, void *) {},
    [](void *, void *, GDExtensionBool) -> GDExtensionBool { return 1; },
};

Instance *Instance::of(const Variant &object) {
    GDExtensionObjectPtr pointer = object.object();
    return pointer ? static_cast<Instance *>(api.object_get_instance_binding(pointer, api.library, nullptr)) : nullptr;
}

void Instance::attach(const Class &description, GDExtensionObjectPtr object) {
    description_ = &description;
    object_ = object;
    for (const Property &property : description.properties) {
        values_.push_back(property.is_optional ? Variant() : owned_copy(property.type, property.initial));
    }
}

void Instance::assign(size_t property, const Variant &value) {
    const Property &described = description_->properties[property];
    const Type wanted = described.type.type;
    const bool is_null = !value.object() && (value.type() == Type::nil || value.type() == Type::object);
    // Only an editor has an inspector, and games set properties far more often.
    const std::vector<bool> was_shown = in_editor() ? shown() : std::vector<bool>();
    if (described.is_optional && is_null) {
        values_[property] = {};
    } else if (value.object() ? value.is_a(described.type.class_name)
                              : api.variant_can_convert_strict(raw(value.type()), raw(wanted))) {
        const bool as_it_is = value.type() == wanted || wanted == Type::object;
        values_[property] = owned_copy(described.type, as_it_is ? value : Variant::construct(wanted, {value}));
    } else {
        print_error(description_->name + "." + described.name + " cannot be " + value.to_string() + ".");
        return;
    }
    if (description_->format != 0 && described.name != "format") {
        Variant &format = values_[index_of("format")];
        format = std::max(format.to_int(), description_->format);
    }
    // A refresh ends the drag of a slider, so it comes only when it is needed.
    if (in_editor() && was_shown != shown()) {
        self().call("notify_property_list_changed");
    }
    property_changed(described);
}

std::vector<bool> Instance::shown() const {
    std::vector<bool> flags;
    for (const Property &property : description_->properties) {
        flags.push_back(!property.is_shown || property.is_shown(*this));
    }
    return flags;
}

size_t Instance::index_of(std::string_view property) const {
    const auto &all = description_->properties;
    const auto found = std::find_if(all.begin(), all.end(), [&](const Property &one) { return one.name == property; });
    return static_cast<size_t>(found - all.begin());
}

} // namespace gd
