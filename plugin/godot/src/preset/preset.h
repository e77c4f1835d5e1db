// SplinelayPreset, to and from the TOML that the command and the Unreal plugin read.
#pragma once

#include "gd/class.h"
#include "splinelay/host/preset.h"

namespace splinelay::godot {

class AssetMatcher;
class AssetNamer;
struct PresetSettings;

struct PresetOutcome {
    /// Empty on success. After a failure, the preset and the file are as they were.
    std::string error;
    std::vector<std::string> warnings;
};

PresetOutcome open_preset(gd::Instance &preset, const std::string &path);
PresetOutcome save_preset(const gd::Instance &preset, const std::string &path);

/// Replaces all the settings of a SplinelayPreset.
void write_preset(const host::Preset &text, AssetMatcher &matcher, gd::Instance &preset,
                  std::vector<std::string> &warnings);
/// The reverse. `settings` were read with the namer's assets. `preset` has their extras, and may be null.
host::Preset read_preset(const PresetSettings &settings, const gd::Variant &preset, AssetNamer &namer,
                         std::vector<std::string> &warnings);

gd::Class describe_preset();

} // namespace splinelay::godot
