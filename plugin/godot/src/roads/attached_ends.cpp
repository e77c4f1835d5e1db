#include "roads/attached_ends.h"

namespace splinelay::godot {
namespace {

gd::Variant target_of(const gd::Instance &node, const char *property) {
    const gd::Variant &path = node.value(property);
    const gd::Variant self = node.self();
    gd::Variant target = path.to_bool() && gd::is_in_tree(self) ? self.call("get_node_or_null", path) : gd::Variant();
    return target.is_a("Splinelay3D") && gd::is_in_tree(target) ? target : gd::Variant();
}

/// No spline has an empty name, so a path that leads nowhere leaves the end free, with the library's warning.
std::optional<host::Attachment> attachment_of(const AttachedEnd &end, const std::string &name) {
    return end.spline.to_bool() ? std::optional(host::Attachment{name, end.at.resolved(), end.offset}) : std::nullopt;
}

} // namespace

std::array<gd::Variant, 2> AttachedEnds::targets_of(const gd::Instance &node) {
    return {target_of(node, "start_on"), target_of(node, "end_on")};
}

std::array<std::string, 2> AttachedEnds::names_of(const gd::Instance &node, const RoadIds &ids) {
    const auto [start, end] = targets_of(node);
    return {ids.name_of(start), ids.name_of(end)};
}

void AttachedEnds::read(const gd::Instance &node, const RoadIds &ids, const SplineSettings &settings,
                        host::Input &input) {
    names_ = names_of(node, ids);
    input.start_on = attachment_of(settings.start_on, names_[0]);
    input.end_on = attachment_of(settings.end_on, names_[1]);
}

} // namespace splinelay::godot
