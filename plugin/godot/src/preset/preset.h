// SplinelayPreset, to and from the TOML that the command and the Unreal plugin read.
#pragma once

#include "gd/class.h"

namespace splinelay::godot {

struct PresetOutcome {
    /// Empty on success. After a failure, the preset and the file are as they were.
    std::string error;
    std::vector<std::string> warnings;
};

PresetOutcome open_preset(gd::Instance &preset, const std::string &path);
PresetOutcome save_preset(const gd::Instance &preset, const std::string &path);

gd::Class describe_preset();

} // namespace splinelay::godot
