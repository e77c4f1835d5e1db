// Remembers which meshes of an input cannot be drawn. The library leaves their triangles out without a word, since a
// C program may want only their places.
#pragma once

#include "splinelay/host/settings.h"

#include <set>

namespace splinelay::host {

struct MeshNotes {
    // Null if there is nothing to note. The input is not changed.
    static std::shared_ptr<const MeshNotes> of(Input &input);

    std::set<const SplinelayMesh *> without_parts;
    // One for each layer or fill that still has a preset's stand-in.
    std::vector<Warning> stand_ins;
};

// The name of a source's list in scene files and messages.
const char *list_name(SplinelaySource source);

} // namespace splinelay::host
