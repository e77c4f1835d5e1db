#include "settings/schema.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

class SettingsResource final : public gd::Instance {
    void property_changed(const gd::Property &property) override {
        // The inspector's lists show a resource by Godot's own name for it.
        if (property.name == "label") {
            self().call("set_name", value("label"));
        }
        self().call("emit_changed");
    }
};

} // namespace

SchemaBase::SchemaBase(std::string class_name, std::string summary, std::string help) {
    description.name = std::move(class_name);
    description.base = "Resource";
    description.summary = std::move(summary);
    description.help = std::move(help);
    description.create = [] { return std::make_unique<SettingsResource>(); };
}

void SchemaBase::group(std::string heading, std::string prefix) {
    heading_ = std::move(heading);
    prefix_ = std::move(prefix);
}

void SchemaBase::show_only_when(size_t setting, const std::string &choice, std::vector<int64_t> values) {
    for (gd::Property &property : description.properties) {
        property.reshapes_inspector = property.reshapes_inspector || property.name == choice;
    }
    auto &is_shown = description.properties[setting].is_shown;
    is_shown = [choice, values = std::move(values), earlier = is_shown](const gd::Instance &instance) {
        const int64_t chosen = gd::Variant::construct(gd::Type::integer, {instance.value(choice)}).to_int();
        return std::count(values.begin(), values.end(), chosen) > 0 && (!earlier || earlier(instance));
    };
}

void SchemaBase::add_property(std::string name, gd::ValueType type, gd::Variant initial, std::string help) {
    gd::Property &property = description.properties.emplace_back();
    property.name = std::move(name);
    property.type = std::move(type);
    property.initial = std::move(initial);
    property.help = std::move(help);
    property.group = heading_;
    property.group_prefix = prefix_;
}

gd::ValueType SchemaBase::declare_enum(const std::string &enum_name, std::initializer_list<Option> options) {
    std::string labels;
    for (const Option &option : options) {
        labels += (labels.empty() ? "" : ",") + std::string(option.label) + ":" + std::to_string(option.value);
        const gd::Variant name = gd::Variant(enum_name + " " + option.label).call("to_snake_case").call("to_upper");
        description.constants.push_back({enum_name, name.to_string(), option.value, option.help});
    }
    return {gd::Type::integer, gd::Hint::choice, labels, description.name + "." + enum_name};
}

Kind<uint32_t> SchemaBase::bit_field(const std::string &enum_name, std::initializer_list<Option> options) {
    Kind<uint32_t> kind = choice(enum_name, options);
    kind.type = {gd::Type::integer, gd::Hint::flags, kind.type.hint_text};
    for (gd::Constant &constant : description.constants) {
        constant.is_bit = constant.is_bit || constant.enum_name == enum_name;
    }
    return kind;
}

gd::Class describe_override(const gd::Class &original, const std::string &list) {
    gd::Class description = original;
    description.name += "Override";
    description.summary = "Changes some settings of a preset's [" + original.name + "], on one path.";
    description.help = "Add it to [member Splinelay3D." + list +
                       "], and tick the settings to change. The others are [code]null[/code], and follow the preset.";
    description.constants.clear();
    for (gd::Property &property : description.properties) {
        property.is_optional = property.name != "label";
        property.is_shown = nullptr;
        property.reshapes_inspector = false;
        property.help = property.is_optional ? "Replaces [member " + original.name + "." + property.name + "]."
                                             : "The label of the [" + original.name + "] to change.";
    }
    return description;
}

} // namespace splinelay::godot
