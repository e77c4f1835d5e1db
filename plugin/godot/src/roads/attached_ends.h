// The host layer knows splines by their names, and a node knows them by a NodePath. This goes from one to the other.
#pragma once

#include "level/road_ids.h"
#include "settings/settings.h"

#include <array>

namespace splinelay::godot {

class AttachedEnds {
public:
    /// Gives the Splinelay3D that a node's start is on, and the one that its end is on. Each is null if there is none
    /// in the tree.
    static std::array<gd::Variant, 2> targets_of(const gd::Instance &node);

    /// Sets the input's attachments.
    void read(const gd::Instance &node, const RoadIds &ids, const SplineSettings &settings, host::Input &input);
    /// Whether the node's paths lead to other names than they did at the last reading.
    bool lead_elsewhere(const gd::Instance &node, const RoadIds &ids) const { return names_of(node, ids) != names_; }

private:
    static std::array<std::string, 2> names_of(const gd::Instance &node, const RoadIds &ids);

    std::array<std::string, 2> names_;
};

} // namespace splinelay::godot
