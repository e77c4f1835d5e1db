#include "path_queries.h"

#include "convert.h"
#include "gd/method.h"
#include "gd/packed.h"
#include "spline_node.h"
#include "splinelay/host/queries.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

using gd::Type;
using gd::Variant;
using Distances = std::vector<double>;

/// A path of no length is no mistake of the caller's, and already has a warning on the node.
void warn_if_failed(const SplineNode &node, const host::Status &status) {
    if (!status.ok() && node.layout().length() > 0) {
        gd::print_warning(std::string("A query of a Splinelay3D failed: ") + status.message);
    }
}

Distances distances_of(const Variant &packed) {
    const gd::Packed<double> distances(packed);
    return {distances.begin(), distances.end()};
}

Variant packed_doubles(const std::vector<double> &values) {
    return gd::pack<double>(values.size(), [&](double *out) { std::copy(values.begin(), values.end(), out); });
}

// These three give one answer for each question, also after a failure, so that a script can index them.

std::vector<SplinelaySample> samples_at(const SplineNode &node, const Distances &distances) {
    host::Status status;
    std::vector<SplinelaySample> samples = host::sample(node.layout(), distances, status);
    warn_if_failed(node, status);
    samples.resize(distances.size(), {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, 0, 0});
    return samples;
}

std::vector<double> values_at(const SplineNode &node, const Variant &label, const Distances &distances) {
    host::Status status;
    std::vector<double> values = host::channel_values(node.layout(), label.to_string(), distances, status);
    warn_if_failed(node, status);
    values.resize(distances.size());
    return values;
}

Distances followed(const SplineNode &node, const std::vector<SplinelayVec3> &positions, Distances distances,
                   const Variant &margin) {
    host::Status status;
    host::follow(node.layout(), positions, margin.to_real(), distances, status);
    warn_if_failed(node, status);
    return distances;
}

gd::Vector2 curvature_of(const SplinelaySample &sample) {
    return {static_cast<float>(sample.sideways_curvature), static_cast<float>(sample.vertical_curvature)};
}

Variant sample_transforms(SplineNode &node, const Variant &distances) {
    Variant transforms = Variant::construct(Type::array);
    const std::vector<SplinelaySample> samples = samples_at(node, distances_of(distances));
    transforms.call("resize", samples.size());
    for (size_t i = 0; i < samples.size(); ++i) {
        transforms.set(i, narrow(samples[i].transform));
    }
    return transforms;
}

Variant sample_curvature(SplineNode &node, const Variant &distance) {
    return curvature_of(samples_at(node, {distance.to_real()})[0]);
}

Variant sample_curvatures(SplineNode &node, const Variant &distances) {
    const std::vector<SplinelaySample> samples = samples_at(node, distances_of(distances));
    return gd::pack<gd::Vector2>(
        samples.size(), [&](gd::Vector2 *out) { std::transform(samples.begin(), samples.end(), out, curvature_of); });
}

Variant sample_channel(SplineNode &node, const Variant &label, const Variant &distance) {
    return values_at(node, label, {distance.to_real()})[0];
}

Variant sample_channel_values(SplineNode &node, const Variant &label, const Variant &distances) {
    return packed_doubles(values_at(node, label, distances_of(distances)));
}

Variant get_zones_at(SplineNode &node, const Variant &distance) {
    host::Status status;
    const auto labels = host::zones_at(node.layout(), node.styles().zone_labels(), distance.to_real(), status);
    warn_if_failed(node, status);
    return gd::packed_strings(labels);
}

Variant follow(SplineNode &node, const Variant &position, const Variant &last, const Variant &margin) {
    return followed(node, {widen(position.to_vector3())}, {last.to_real()}, margin)[0];
}

Variant follow_all(SplineNode &node, const Variant &positions, const Variant &last, const Variant &margin) {
    std::vector<SplinelayVec3> widened;
    for (const gd::Vector3 &position : gd::Packed<gd::Vector3>(positions)) {
        widened.push_back(widen(position));
    }
    return packed_doubles(followed(node, widened, distances_of(last), margin));
}

} // namespace

std::vector<gd::Method> path_queries() {
    const gd::Argument distance{"distance", Type::real};
    const gd::Argument distances{"distances", Type::packed_doubles};
    const gd::Argument label{"label", Type::string};
    const gd::Argument margin{"margin", Type::real};
    return {
        gd::method<SplineNode>("sample_transforms", {distances}, Type::array,
                               "A [Transform3D] for each distance, as [method sample_transform] gives it. On a ring, "
                               "a distance past an end goes on round it.",
                               sample_transforms),
        gd::method<SplineNode>("sample_curvature", {distance}, Type::vector2,
                               "One over the radius in metres, in the [Path3D]'s space. [code]x[/code] is toward the "
                               "right of the path's frame, and so negative in a turn to the left. [code]y[/code] is "
                               "toward its up, and so positive in a dip.",
                               sample_curvature),
        gd::method<SplineNode>("sample_curvatures", {distances}, Type::packed_vector2s,
                               "The same as [method sample_curvature], for each distance.", sample_curvatures),
        gd::method<SplineNode>("sample_channel", {label, distance}, Type::real,
                               "The value of one of the [member channels] at a distance. An unknown label gives zero "
                               "and a warning.",
                               sample_channel),
        gd::method<SplineNode>("sample_channel_values", {label, distances}, Type::packed_doubles,
                               "The same as [method sample_channel], for each distance.", sample_channel_values),
        gd::method<SplineNode>("get_zones_at", {distance}, Type::packed_strings,
                               "The labels of the [member zones] that hold a distance.", get_zones_at),
        gd::method<SplineNode>(
            "follow", {{"position", Type::vector3}, {"last_distance", Type::real}, margin}, Type::real,
            "As [method get_closest_distance], but it stays on the branch of the last answer where the path crosses "
            "itself. Pass -1 if there is no last answer. It leaves that branch only for a place that is nearer by more "
            "than [param margin] metres, as after a teleport; 20 suits a road.",
            follow),
        gd::method<SplineNode>(
            "follow_all", {{"positions", Type::packed_vector3s}, {"last_distances", Type::packed_doubles}, margin},
            Type::packed_doubles,
            "The same as [method follow], for each position. Those past the end of [param last_distances] have no last "
            "answer.",
            follow_all),
    };
}

} // namespace splinelay::godot
