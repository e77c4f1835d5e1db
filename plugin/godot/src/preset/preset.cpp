#include "preset/preset.h"

#include "gd/method.h"
#include "settings/settings.h"

namespace splinelay::godot {
namespace {

template <typename Run> gd::Method file_method(std::string name, std::string help, Run run) {
    return gd::method<gd::Instance>(
        std::move(name), {{"path", gd::Type::string}}, gd::Type::dictionary, std::move(help),
        [run](gd::Instance &preset, const gd::Variant &path) {
            const PresetOutcome outcome = run(preset, path.to_string());
            return gd::dictionary({{"error", outcome.error}, {"warnings", gd::packed_strings(outcome.warnings)}});
        });
}

} // namespace

gd::Class describe_preset() {
    gd::Class description = describe_preset_settings();
    const std::string result = " Returns [code]error[/code], which is empty on success, and a list of "
                               "[code]warnings[/code]. After an error nothing has changed.";
    description.methods = {
        file_method("open_file",
                    "Replaces all settings by those of a TOML preset, or of a Dagor class whose name ends in .blk. "
                    "A mesh comes from the file that the preset names; other assets are matched by "
                    "name. One that is not found gets a stand-in and a warning." +
                        result,
                    open_preset),
        file_method("save_toml", "Writes a TOML preset, for the command and for Unreal." + result, save_preset)};
    return description;
}

} // namespace splinelay::godot
