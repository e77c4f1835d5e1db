// Where Godot enters the add-on.
#include "spline_node.h"
#include "world.h"

#ifdef _WIN32
#define SPLINELAY_EXPORT __declspec(dllexport)
#else
#define SPLINELAY_EXPORT __attribute__((visibility("default")))
#endif

namespace splinelay::godot {
namespace {

void initialize(void * /*userdata*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        create_world();
        for (const auto describe :
             {describe_range, describe_random, describe_material_range, describe_slot_material, describe_layer,
              describe_actor_row, describe_point, describe_preset, SplineNode::describe}) {
            gd::register_class(describe());
        }
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        gd::publish_help();
    }
}

void deinitialize(void * /*userdata*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd::unregister_classes();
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
