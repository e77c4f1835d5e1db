// Where Godot enters the add-on.
#include "follow/follow_node.h"
#include "gd/editor_plugin.h"
#include "level/ground.h"
#include "level/traffic.h"
#include "patch/patch_node.h"
#include "preset/preset.h"
#include "roads/junction_node.h"
#include "scene_file/scene_file.h"
#include "settings/declared.h"
#include "settings/steps.h"
#include "spline_node.h"
#include "terrain/terrain_node.h"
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
    const std::map<std::string, std::string> lists_of_overrides{{"SplinelayLoft", "loft_overrides"},
                                                                {"SplinelayLayer", "layer_overrides"},
                                                                {"SplinelayFill", "fill_overrides"},
                                                                {"SplinelayActorRow", "actor_row_overrides"}};
    gd::register_class(describe_range());
    for (const gd::Class &description : describe_declared()) {
        gd::register_class(description);
        if (const auto list = lists_of_overrides.find(description.name); list != lists_of_overrides.end()) {
            gd::register_class(describe_override(description, list->second));
        }
    }
    for (const gd::Class &description : describe_steps()) {
        gd::register_class(description);
    }
    for (const auto describe :
         {describe_point, describe_preset, Level::describe, SplineNode::describe, JunctionNode::describe,
          FollowNode::describe, describe_patch_material, PatchNode::describe, TerrainNode::describe,
          describe_traffic_node, describe_scene_file}) {
        gd::register_class(describe());
    }
}

void initialize(void * /*userdata*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        create_world();
        add_ground_settings();
        add_far_settings();
        add_traffic_setting();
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
