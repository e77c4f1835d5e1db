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
        values_.push_back(owned_copy(property.type, property.initial));
    }
}

void Instance::assign(size_t property, const Variant &value) {
    const Property &described = description_->properties[property];
    if (value.object() && !value.is_a(described.type.class_name)) {
        print_error(description_->name + "." + described.name + " takes a " + described.type.class_name + ", not a " +
                    value.call("get_class").to_string() + ".");
        return;
    }
    values_[property] = owned_copy(described.type, value);
    if (described.reshapes_inspector) {
        self().call("notify_property_list_changed");
    }
    property_changed(described);
}

size_t Instance::index_of(std::string_view property) const {
    const auto &all = description_->properties;
    const auto found = std::find_if(all.begin(), all.end(), [&](const Property &one) { return one.name == property; });
    return static_cast<size_t>(found - all.begin());
}

} // namespace gd
