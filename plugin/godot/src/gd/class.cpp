// Registers class descriptions with Godot, and takes its calls.
#include "gd/class.h"

#include "gd/notifications.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace gd {
namespace {

/// Godot keeps pointers to the descriptions and their methods, and a deque never moves them.
std::deque<Class> classes;

/// Keeps alive the strings that a GDExtensionPropertyInfo points to.
class PropertyInfo {
public:
    PropertyInfo(std::string_view name, const ValueType &type, uint32_t flags = usage::saved | usage::shown)
        : name_(Text::name(name)), class_name_(Text::name(type.is_any() ? "" : type.class_name)),
          hint_(Text::string(type.hint_text)), info{raw(type.type),    name_.get(),
                                                    class_name_.get(), static_cast<uint32_t>(type.hint),
                                                    hint_.get(),       flags} {
        if (type.type == Type::integer && !type.class_name.empty()) {
            info.usage |= usage::is_enum;
        } else if (type.is_any()) {
            info.usage |= usage::is_variant;
        }
    }

private:
    Text name_, class_name_, hint_;

public:
    GDExtensionPropertyInfo info;
};

/// How Godot calls a method when it does not know the arguments' types.
void call_with_variants(void *userdata, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr *given,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Method &method = *static_cast<const Method *>(userdata);
    const auto expected = static_cast<int32_t>(method.arguments.size());
    if (count != expected) {
        *error = {count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                   : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                  0, expected};
        return;
    }
    std::vector<Variant> arguments;
    for (int32_t index = 0; index < expected; ++index) {
        const Variant &argument = *static_cast<const Variant *>(given[index]);
        const Type wanted = method.arguments[index].type.type;
        if (wanted != Type::nil && !api.variant_can_convert_strict(raw(argument.type()), raw(wanted))) {
            *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, index, raw(wanted)};
            return;
        }
        const bool as_it_is = argument.type() == wanted || wanted == Type::object || wanted == Type::nil;
        arguments.push_back(as_it_is ? argument : Variant::construct(wanted, {argument}));
    }
    error->error = GDEXTENSION_CALL_OK;
    *static_cast<Variant *>(result) = method.run(static_cast<Instance *>(instance), arguments);
}

/// Replaces the value that the engine has put at `target`.
void write_native(const ValueType &type, Variant value, GDExtensionTypePtr target) {
    if (type.is_any()) {
        *static_cast<Variant *>(target) = std::move(value);
    } else if (type.hint == Hint::resource) {
        api.ref_set_object(target, value.object());
    } else if (type.type == Type::object) {
        *static_cast<GDExtensionObjectPtr *>(target) = value.object();
    } else if (type.type != Type::nil) {
        if (const GDExtensionPtrDestructor destructor = api.variant_get_ptr_destructor(raw(type.type))) {
            destructor(target);
        }
        api.get_variant_to_type_constructor(raw(type.type))(target, &value);
    }
}

/// How typed scripts and the engine itself call a method.
void call_with_natives(void *userdata, GDExtensionClassInstancePtr instance, const GDExtensionConstTypePtr *given,
                       GDExtensionTypePtr result) {
    const Method &method = *static_cast<const Method *>(userdata);
    std::vector<Variant> arguments;
    for (size_t index = 0; index < method.arguments.size(); ++index) {
        const ValueType &type = method.arguments[index].type;
        // A null object may come as no pointer at all.
        arguments.push_back(!given[index]   ? Variant()
                            : type.is_any() ? *static_cast<const Variant *>(given[index])
                                            : Variant::from_native(type.type, given[index]));
    }
    Variant value = method.run(static_cast<Instance *>(instance), arguments);
    if (result) {
        write_native(method.result, std::move(value), result);
    }
}

/// Goes round Variant: making one of a resource that nobody holds yet would free it.
void notify_postinitialize(GDExtensionObjectPtr object) {
    constexpr GDExtensionInt signature_hash = 4023243586;
    const GDExtensionMethodBindPtr notification =
        api.classdb_get_method_bind(Text::name("Object").get(), Text::name("notification").get(), signature_hash);
    const Variant postinitialize = gd::notification::postinitialize;
    const GDExtensionConstVariantPtr arguments[] = {&postinitialize};
    Variant result;
    GDExtensionCallError error{};
    api.object_method_bind_call(notification, object, arguments, 1, &result, &error);
}

GDExtensionObjectPtr create_object(void *userdata, GDExtensionBool postinitialize) {
    const Class &description = *static_cast<const Class *>(userdata);
    GDExtensionObjectPtr object = api.classdb_construct_object2(Text::name(description.base).get());
    Instance *instance = description.create().release();
    instance->attach(description, object);
    api.object_set_instance(object, Text::name(description.name).get(), instance);
    api.object_set_instance_binding(object, api.library, instance, &instance_binding);
    if (postinitialize) {
        notify_postinitialize(object);
    }
    return object;
}

void *find_override(void *userdata, GDExtensionConstStringNamePtr name, uint32_t /*hash*/) {
    const std::string wanted = Variant::from_native(Type::string_name, name).to_string();
    for (Method &method : static_cast<Class *>(userdata)->overrides) {
        if (method.name == wanted) {
            return &method;
        }
    }
    return nullptr;
}

GDExtensionBool adjust_usage(GDExtensionClassInstancePtr pointer, GDExtensionPropertyInfo *info) {
    const Instance &instance = *static_cast<const Instance *>(pointer);
    const std::string name = Variant::from_native(Type::string_name, info->name).to_string();
    for (const Property &property : instance.description().properties) {
        if (property.name != name) {
            continue;
        }
        if (property.is_shown && !property.is_shown(instance)) {
            info->usage &= ~usage::shown;
        }
        if (property.is_optional) {
            info->usage |= usage::checkable | (instance.value(name).type() == Type::nil ? 0 : usage::checked);
        }
        return 1;
    }
    return 0;
}

void register_type(Class &description) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = description.is_exposed;
    info.is_abstract = description.is_abstract;
    info.class_userdata = &description;
    info.create_instance_func = description.is_abstract ? nullptr : create_object;
    info.free_instance_func = [](void *, void *instance) { delete static_cast<Instance *>(instance); };
    info.notification_func = [](void *instance, int32_t what, GDExtensionBool) {
        static_cast<Instance *>(instance)->notification(what);
    };
    info.validate_property_func = adjust_usage;
    info.get_virtual_call_data_func = find_override;
    info.call_virtual_with_data_func = [](void *instance, GDExtensionConstStringNamePtr, void *method,
                                          const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
        call_with_natives(method, instance, arguments, result);
    };
    api.classdb_register_extension_class5(api.library, Text::name(description.name).get(),
                                          Text::name(description.parent()).get(), &info);
}

void register_method(const Text &class_name, Method &method) {
    std::deque<PropertyInfo> owners;
    std::vector<GDExtensionPropertyInfo> arguments;
    arguments.reserve(method.arguments.size());
    for (const Argument &argument : method.arguments) {
        arguments.push_back(owners.emplace_back(argument.name, argument.type).info);
    }
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
    PropertyInfo result("", method.result);
    const Text name = Text::name(method.name);

    GDExtensionClassMethodInfo info{};
    info.name = name.get();
    info.method_userdata = &method;
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_natives;
    info.method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT | (method.is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0);
    info.has_return_value = method.result.type != Type::nil || method.result.is_any();
    info.return_value_info = &result.info;
    info.argument_count = static_cast<uint32_t>(arguments.size());
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    api.classdb_register_extension_class_method(api.library, class_name.get(), &info);
}

bool is_internal(const Property &property) {
    return (property.usage & usage::internal) != 0;
}

std::string getter_of(const Property &property) {
    return (property.compute || is_internal(property) ? "_get_" : "get_") + property.name;
}

std::string setter_of(const Property &property) {
    return property.compute ? "" : (is_internal(property) ? "_set_" : "set_") + property.name;
}

Property spare_of(const Property &property) {
    Property spare;
    spare.name = "_" + property.name;
    spare.type = Type::array;
    spare.usage = usage::saved | usage::internal;
    return spare;
}

void add_spare_accessors(Class &description, size_t index) {
    const auto get = [index](Instance *instance, const std::vector<Variant> &) {
        Variant list = Variant::construct(Type::array);
        if (instance->value(index).object()) {
            list.call("append", instance->value(index));
        }
        return list;
    };
    const auto set = [index](Instance *instance, const std::vector<Variant> &arguments) {
        const std::vector<Variant> items = arguments[0].items();
        instance->assign(index, items.empty() ? Variant() : items[0]);
        return Variant();
    };
    const Property spare = spare_of(description.properties[index]);
    description.methods.push_back({getter_of(spare), {}, spare.type, "", get});
    description.methods.push_back({setter_of(spare), {{"value", spare.type}}, {}, "", set});
}

void add_accessors(Class &description) {
    for (size_t index = 0; index < description.properties.size(); ++index) {
        const Property &property = description.properties[index];
        const auto get = [index, &property](Instance *instance, const std::vector<Variant> &) {
            return property.compute ? property.compute(*instance) : instance->value(index);
        };
        const auto set = [index](Instance *instance, const std::vector<Variant> &arguments) {
            instance->assign(index, arguments[0]);
            return Variant();
        };
        const ValueType type = property.is_optional ? ValueType::any() : property.type;
        description.methods.push_back({getter_of(property), {}, type, "", get});
        if (!property.compute) {
            description.methods.push_back({setter_of(property), {{"value", type}}, {}, "", set});
        }
        if (property.has_spare) {
            add_spare_accessors(description, index);
        }
    }
}

void register_property(const Text &class_name, const Property &property) {
    const PropertyInfo described(property.name, property.type, property.usage);
    api.classdb_register_extension_class_property(api.library, class_name.get(), &described.info,
                                                  Text::name(setter_of(property)).get(),
                                                  Text::name(getter_of(property)).get());
}

void register_properties(const Text &class_name, const std::vector<Property> &properties) {
    std::vector<std::string> groups{""};
    for (const Property &property : properties) {
        if (std::count(groups.begin(), groups.end(), property.group) == 0) {
            groups.push_back(property.group);
        }
    }
    for (const std::string &group : groups) {
        bool has_heading = group.empty();
        for (const Property &property : properties) {
            if (property.group != group) {
                continue;
            }
            if (!std::exchange(has_heading, true)) {
                api.classdb_register_extension_class_property_group(api.library, class_name.get(),
                                                                    Text::string(group).get(),
                                                                    Text::string(property.group_prefix).get());
            }
            // A spare is saved and loaded first, so that the property itself decides when a file has both.
            if (property.has_spare) {
                register_property(class_name, spare_of(property));
            }
            register_property(class_name, property);
        }
    }
}

} // namespace

void register_class(Class description) {
    Class &kept = classes.emplace_back(std::move(description));
    const Text name = Text::name(kept.name);
    register_type(kept);
    for (const Constant &constant : kept.constants) {
        api.classdb_register_extension_class_integer_constant(
            api.library, name.get(), Text::name(constant.enum_name).get(), Text::name(constant.name).get(),
            constant.value, constant.is_bit);
    }
    add_accessors(kept);
    for (Method &method : kept.methods) {
        register_method(name, method);
    }
    register_properties(name, kept.properties);
    for (const Signal &signal : kept.signals) {
        api.classdb_register_extension_class_signal(api.library, name.get(), Text::name(signal.name).get(), nullptr, 0);
    }
}

void unregister_last_class() {
    api.classdb_unregister_extension_class(api.library, Text::name(classes.back().name).get());
    classes.pop_back();
}

void unregister_classes() {
    while (!classes.empty()) {
        unregister_last_class();
    }
}

void publish_help() {
    const auto load = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        api.get_proc_address("editor_help_load_xml_from_utf8_chars"));
    if (!load) {
        return;
    }
    for (const Class &description : classes) {
        load(help_xml(description).c_str());
    }
}

} // namespace gd
