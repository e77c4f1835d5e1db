#include "world.h"

#include "convert.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

host::World shared_world;

uint64_t memory_budget_setting(uint64_t default_bytes) {
    constexpr const char *name = "splinelay/limits/memory_budget_mib";
    constexpr int64_t mebibyte = 1 << 20;
    const int64_t budget = add_project_setting(name, static_cast<int64_t>(default_bytes / mebibyte));
    gd::singleton("ProjectSettings").call("set_restart_if_changed", name, true);
    return std::clamp<int64_t>(budget, 1, mebibyte) * mebibyte;
}

} // namespace

int64_t add_project_setting(const std::string &name, int64_t initial, gd::Hint hint, const std::string &hint_text) {
    const gd::Variant project = gd::singleton("ProjectSettings");
    const gd::Variant value = gd::Variant::construct(gd::Type::integer, {project.call("get_setting", name, initial)});
    project.call("set_setting", name, value);
    project.call("set_initial_value", name, initial);
    project.call("set_as_basic", name, true);
    project.call("add_property_info", gd::dictionary({{"name", name},
                                                      {"type", static_cast<int>(gd::Type::integer)},
                                                      {"hint", static_cast<int>(hint)},
                                                      {"hint_string", hint_text}}));
    return value.to_int();
}

void create_world() {
    host::WorldDef def;
    def.right = SPLINELAY_AXIS_Z;
    def.up = SPLINELAY_AXIS_Y;
    def.centimetres_per_unit = centimetres_per_metre;
    def.winding = SPLINELAY_WINDING_CLOCKWISE;
    def.memory_budget = memory_budget_setting(def.memory_budget);
    host::Status status;
    shared_world = host::World::create(def, status);
    if (!status.ok()) {
        gd::print_error(status.message);
    }
}

const host::World &world() {
    return shared_world;
}

} // namespace splinelay::godot
