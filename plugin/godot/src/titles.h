// The library counts a preset's layers and the node's as one list. This speaks of them as the inspector does.
#pragma once

#include "splinelay/host/objects.h"

#include <map>

namespace splinelay::godot {

class Titles {
public:
    /// For the next item of the input's list. `title` is such as `preset.layers[2] "Fence"`.
    void add(SplinelaySource list, std::string title) { titles_[list].push_back(std::move(title)); }

    std::string explain(const host::Warning &warning) const;
    std::string explain(const host::Status &status) const;

private:
    const std::string *find(SplinelaySource list, size_t index) const;

    std::map<SplinelaySource, std::vector<std::string>> titles_;
};

} // namespace splinelay::godot
