#include "settings/steps.h"

#include "convert.h"
#include "settings/schema.h"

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

Variant default_of(const SplinelayShapeStepParameter &parameter) {
    const auto at = [&](size_t index) {
        return parameter.defaults[std::min(index, parameter.default_count - 1)] / factor_of(parameter);
    };
    const Type type = type_of(parameter).type;
    if (type == Type::packed_doubles) {
        Variant list = Variant::construct(type);
        for (size_t index = 0; index < parameter.default_count; ++index) {
            list.call("push_back", at(index));
        }
        return list;
    }
    return type == Type::vector2   ? Variant::construct(type, {at(0), at(1)})
           : type == Type::vector3 ? Variant::construct(type, {at(0), at(2), at(1)})
                                   : Variant::construct(type, {at(0)});
}

std::vector<double> values_of(const SplinelayShapeStepParameter &parameter, const Variant &value) {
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
    for (double &one : values) {
        one *= factor_of(parameter);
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
            add_property(parameter.name, type_of(parameter), default_of(parameter), parameter.description);
        }
    }
};

} // namespace

std::vector<gd::Class> describe_steps() {
    std::vector<gd::Class> classes{StepSchema().description};
    for (const host::StepKind &kind : host::step_kinds()) {
        classes.push_back(StepSchema(kind).description);
    }
    return classes;
}

std::optional<host::Step> read_step(const gd::Variant &resource, Assets &assets) {
    const gd::Instance *instance = gd::Instance::of(resource);
    for (const host::StepKind &kind : host::step_kinds()) {
        if (instance && instance->description().name == class_of(kind)) {
            assets.consulted.push_back(resource);
            host::Step step{kind.name, instance->value("enabled").to_bool(), {}};
            for (const SplinelayShapeStepParameter &parameter : kind.parameters) {
                step.settings.push_back({parameter.name, values_of(parameter, instance->value(parameter.name))});
            }
            return step;
        }
    }
    return std::nullopt;
}

} // namespace splinelay::godot
