// The ids of an input's layers and rows. A layout keeps them, since the groups of a road's corners have other ids.
#pragma once

#include "splinelay/host/settings.h"

namespace splinelay::host {

struct SourceIds {
    explicit SourceIds(const Input &input);

    std::vector<uint64_t> layers;
    std::vector<uint64_t> actor_rows;
};

} // namespace splinelay::host
