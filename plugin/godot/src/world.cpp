#include "world.h"

#include "convert.h"
#include "gd/class.h"

#include <algorithm>

namespace splinelay::godot {
namespace {

host::World shared_world;

uint64_t memory_budget_setting(uint64_t default_bytes) {
    constexpr const char *name = "splinelay/limits/memory_budget_mib";
    constexpr int64_t mebibyte = 1 << 20;
    const gd::Variant default_value = default_bytes / mebibyte;
    const gd::Variant project = gd::singleton("ProjectSettings");
    const gd::Variant value = project.call("get_setting", name, default_value);
    project.call("set_setting", name, value);
    project.call("set_initial_value", name, default_value);
    project.call("set_restart_if_changed", name, true);
    return std::clamp<int64_t>(gd::Variant::construct(gd::Type::integer, {value}).to_int(), 1, mebibyte) * mebibyte;
}

} // namespace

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
