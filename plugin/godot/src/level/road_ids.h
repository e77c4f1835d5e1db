// What the host layer calls each spline of a level.
//
// A road's name seeds the ids of its junctions, and so the random draws and the keys of the pieces that follow them.
// It is a saved id, so that these stay when a node is renamed, its scene becomes part of another, or it is exported.
#pragma once

#include "gd/variant.h"

#include <map>

namespace splinelay::godot {

/// Gives what a designer calls a Splinelay3D: the name of its parent path if it is alone there, and otherwise its own.
std::string title_of_spline(const gd::Variant &node);

/// The id that each road of one level has claimed.
class RoadIds {
public:
    /// Gives the node's `wanted` id, or another if that is empty or is taken, as it is by the original of a duplicate.
    /// The same nodes in the same order get the same ids in every run.
    std::string claim(const gd::Variant &node, std::string wanted);
    void release(const gd::Variant &node);

    /// Gives a node's name for the host layer, which no other has. It is empty for null.
    std::string name_of(const gd::Variant &node) const;
    /// Puts the splines' paths in the place of their quoted names in a message of the library's.
    std::string explain(std::string message) const;

private:
    /// These two go between a road's id and its node's object id.
    std::map<std::string, uint64_t> nodes_;
    std::map<uint64_t, std::string> ids_;
};

} // namespace splinelay::godot
