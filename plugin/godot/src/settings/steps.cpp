#include "settings/steps.h"

#include "convert.h"
#include "settings/kinds.h"

#include <cmath>

namespace splinelay::godot {
namespace {

using gd::Type;
using gd::Variant;

std::string class_of(const host::StepKind &kind) {
    return "Splinelay" + Variant(kind.name).call("to_pascal_case").to_string() + "Step";
}

double factor_of(const SplinelayShapeStepParameter &parameter) {
    return parameter.unit == SPLINELAY_PARAMETER_UNIT_LENGTH ? centimetres_per_metre : 1;
}

gd::ValueType type_of(const SplinelayShapeStepParameter &parameter) {
    const std::string suffix = parameter.unit == SPLINELAY_PARAMETER_UNIT_LENGTH  ? "suffix:m"
                               : parameter.unit == SPLINELAY_PARAMETER_UNIT_ANGLE ? "suffix:°"
                                                                                  : "";
    if (parameter.form != SPLINELAY_PARAMETER_FORM_ONE) {
        const Type vector = parameter.form == SPLINELAY_PARAMETER_FORM_PAIR ? Type::vector2 : Type::vector3;
        return parameter.form == SPLINELAY_PARAMETER_FORM_LIST ? gd::ValueType(Type::packed_doubles)
                                                               : gd::ValueType(vector, gd::Hint::none, suffix);
    }
    if (parameter.unit == SPLINELAY_PARAMETER_UNIT_FLAG) {
        return Type::boolean;
    }
    const bool whole = parameter.unit == SPLINELAY_PARAMETER_UNIT_COUNT;
    const double factor = factor_of(parameter);
    const double step = whole ? 1 : 0.001;
    // Godot steps from the least value, so that must be a whole step.
    const std::string range = Variant(std::ceil(parameter.min / factor / step) * step).to_string() + "," +
                              Variant(parameter.max / factor).to_string() + "," + Variant(step).to_string();
    return {whole ? Type::integer : Type::real, gd::Hint::range, range + ",hide_control," + suffix};
}

/// The last of the values also serves for those that a pair or a triple lacks.
Variant property_of(const SplinelayShapeStepParameter &parameter, const double *values, size_t count) {
    const auto at = [&](size_t index) { return values[std::min(index, count - 1)] / factor_of(parameter); };
    const Type type = type_of(parameter).type;
    if (type == Type::packed_doubles) {
        Variant list = Variant::construct(type);
        for (size_t index = 0; index < count; ++index) {
            list.call("push_back", at(index));
        }
        return list;
    }
    return type == Type::vector2   ? Variant::construct(type, {at(0), at(1)})
           : type == Type::vector3 ? Variant::construct(type, {at(0), at(2), at(1)})
                                   : Variant::construct(type, {at(0)});
}

std::vector<double> values_of(const SplinelayShapeStepParameter &parameter, const Variant &value,
                              const Assets &assets) {
    std::vector<double> values;
    if (parameter.form == SPLINELAY_PARAMETER_FORM_LIST) {
        for (const Variant &item : Variant::construct(Type::array, {value}).items()) {
            values.push_back(item.to_real());
        }
    } else if (parameter.form == SPLINELAY_PARAMETER_FORM_PAIR) {
        values = {value.to_vector2().x, value.to_vector2().y};
    } else if (parameter.form == SPLINELAY_PARAMETER_FORM_TRIPLE) {
        values = {value.to_vector3().x, value.to_vector3().z, value.to_vector3().y};
    } else {
        values = {Variant::construct(Type::real, {value}).to_real()};
    }
    const bool is_vector = value.type() == Type::vector2 || value.type() == Type::vector3;
    for (double &one : values) {
        one = kind::tidy(one * factor_of(parameter), is_vector ? kind::float_digits : kind::double_digits, assets);
    }
    return values;
}

class StepSchema : public SchemaBase {
public:
    StepSchema()
        : SchemaBase("SplinelayShapeStep", "One step of a shape stack.",
                     "Add the classes that extend it to [member Splinelay3D.shape_steps].") {
        description.is_abstract = true;
    }

    explicit StepSchema(const host::StepKind &kind)
        : SchemaBase(class_of(kind), kind.description,
                     std::string(kind.is_generator ? "It replaces all points." : "It edits the points.") +
                         " Add it to [member Splinelay3D.shape_steps]. Lengths are metres, and a [Vector2] is along X "
                         "and Z.") {
        description.own_base = "SplinelayShapeStep";
        add_property("enabled", Type::boolean, true, "Off skips the step and keeps its settings.");
        for (const SplinelayShapeStepParameter &parameter : kind.parameters) {
            add_property(parameter.name, type_of(parameter),
                         property_of(parameter, parameter.defaults, parameter.default_count), parameter.description);
        }
    }
};

/// Gives nothing for an empty place in the inspector.
std::optional<host::Step> read_step(const gd::Variant &resource, Assets &assets) {
    const gd::Instance *instance = gd::Instance::of(resource);
    for (const host::StepKind &kind : host::step_kinds()) {
        if (instance && instance->description().name == class_of(kind)) {
            assets.consulted.push_back(resource);
            host::Step step{kind.name, instance->value("enabled").to_bool(), {}};
            for (const SplinelayShapeStepParameter &parameter : kind.parameters) {
                step.settings.push_back(
                    {parameter.name, values_of(parameter, instance->value(parameter.name), assets)});
            }
            return step;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<gd::Class> describe_steps() {
    std::vector<gd::Class> classes{StepSchema().description};
    for (const host::StepKind &kind : host::step_kinds()) {
        classes.push_back(StepSchema(kind).description);
    }
    return classes;
}

gd::Variant make_step(const host::Step &step) {
    for (const host::StepKind &kind : host::step_kinds()) {
        if (step.kind != kind.name) {
            continue;
        }
        Variant resource = gd::instantiate(class_of(kind));
        resource.set("enabled", step.enabled);
        for (const SplinelayShapeStepParameter &parameter : kind.parameters) {
            for (const auto &[name, values] : step.settings) {
                if (name == parameter.name) {
                    resource.set(name, property_of(parameter, values.data(), values.size()));
                }
            }
        }
        return resource;
    }
    return {};
}

std::vector<host::Step> read_steps(const gd::Variant &list, const std::string &property, Assets &assets,
                                   Titles &titles) {
    std::vector<host::Step> steps;
    const std::vector<Variant> resources = list.items();
    for (size_t index = 0; index < resources.size(); ++index) {
        if (std::optional<host::Step> step = read_step(resources[index], assets)) {
            titles.add(SPLINELAY_SOURCE_SHAPE_STEP, property + "[" + std::to_string(index) + "]");
            steps.push_back(std::move(*step));
        }
    }
    return steps;
}

} // namespace splinelay::godot
