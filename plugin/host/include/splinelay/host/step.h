// One step of a shape stack, by the names of scene files.
#pragma once

#include <string>
#include <vector>

namespace splinelay::host {

struct StepSetting {
    std::string name;
    std::vector<double> values;
};

struct Step {
    std::string kind;
    bool enabled = true;
    // A parameter that is not among them has its default.
    std::vector<StepSetting> settings;
};

} // namespace splinelay::host
