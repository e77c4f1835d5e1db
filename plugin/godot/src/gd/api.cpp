#include "gd/api.h"

namespace gd {

Api api;

bool load_api(GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library) {
    api.library = library;
    api.get_proc_address = get_proc_address;
    bool complete = true;
#define SPLINELAY_LOAD(Type, name)                                                                                     \
    api.name = reinterpret_cast<GDExtensionInterface##Type>(get_proc_address(#name));                                  \
    complete = complete && api.name != nullptr;
    SPLINELAY_GODOT_FUNCTIONS(SPLINELAY_LOAD)
#undef SPLINELAY_LOAD
    return complete;
}

void print_error(const std::string &message) {
    api.print_error(message.c_str(), "Splinelay", "addons/splinelay", 0, false);
}

void print_warning(const std::string &message) {
    api.print_warning(message.c_str(), "Splinelay", "addons/splinelay", 0, false);
}

} // namespace gd
