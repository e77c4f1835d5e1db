// Where Godot enters the add-on.
#include "gd/editor_plugin.h"
#include "level/ground.h"
#include "patch/patch_node.h"
#include "preset/preset.h"
#include "settings/steps.h"
#include "spline_node.h"
#include "world.h"

#ifdef _WIN32
#define SPLINELAY_EXPORT __declspec(dllexport)
#else
#define SPLINELAY_EXPORT __attribute__((visibility("default")))
#endif

namespace splinelay::godot {
namespace {

constexpr const char *editor_plugin = "SplinelayEditorPlugin";

void register_classes() {
    for (const auto describe :
         {describe_range, describe_random, describe_material_range, describe_slot_material, describe_custom_value,
          describe_zone, describe_channel_key, describe_channel, describe_drive, describe_clearing, describe_piece,
          describe_piece_override, describe_profile_point, describe_profile_group}) {
        gd::register_class(describe());
    }
    for (const gd::Class &description : describe_steps()) {
        gd::register_class(description);
    }
    for (const auto &[describe, overrides] :
         {std::pair(&describe_loft, "loft_overrides"), std::pair(&describe_layer, "layer_overrides"),
          std::pair(&describe_actor_row, "actor_row_overrides")}) {
        const gd::Class description = describe();
        gd::register_class(description);
        gd::register_class(describe_override(description, overrides));
    }
    for (const auto describe : {describe_point, describe_preset, Level::describe, SplineNode::describe,
                                describe_patch_material, PatchNode::describe}) {
        gd::register_class(describe());
    }
}

void initialize(void * /*userdata*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        create_world();
        add_ground_settings();
        add_far_settings();
        register_classes();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd::in_editor()) {
        gd::publish_help();
        gd::add_editor_plugin(editor_plugin, "../editor/plugin.gd");
    }
}

void deinitialize(void * /*userdata*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd::unregister_classes();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd::in_editor()) {
        gd::remove_editor_plugin(editor_plugin);
    }
}

} // namespace
} // namespace splinelay::godot

extern "C" SPLINELAY_EXPORT GDExtensionBool splinelay_godot_init(GDExtensionInterfaceGetProcAddress get_proc_address,
                                                                 GDExtensionClassLibraryPtr library,
                                                                 GDExtensionInitialization *initialization) {
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, splinelay::godot::initialize,
                       splinelay::godot::deinitialize};
    return gd::load_api(get_proc_address, library) ? 1 : 0;
}
