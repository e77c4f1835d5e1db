// The constants of Object, Node and Node3D for the notifications that the add-on takes.
#pragma once

#include <cstdint>

namespace gd::notification {

constexpr int32_t postinitialize = 0;
constexpr int32_t enter_tree = 10;
constexpr int32_t exit_tree = 11;
constexpr int32_t path_renamed = 23;
constexpr int32_t post_enter_tree = 27;
constexpr int32_t visibility_changed = 43;
constexpr int32_t local_transform_changed = 44;
constexpr int32_t transform_changed = 2000;
constexpr int32_t application_focus_in = 2016;

} // namespace gd::notification
