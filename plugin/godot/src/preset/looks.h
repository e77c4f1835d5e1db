// Goes between Godot's materials and their looks, which are the tables that a file has under [materials].
#pragma once

#include "preset/names.h"
#include "splinelay/host/preset.h"

namespace splinelay::godot {

/// Gives one of a preset's extras that is an inline table of TOML, such as "materials.tar", as a Dictionary. Null if
/// there is none.
gd::Variant table_in(const host::Extras &extras, const std::string &key);

/// Gives a StandardMaterial3D that looks as the table says. A texture's path starts at `folder`.
gd::Variant make_material(const std::string &name, const gd::Variant &table, const gd::Variant &folder,
                          AssetFinder &finder, std::vector<std::string> &warnings);

/// The start of a look's key among a preset's extras. The material's name follows it.
constexpr std::string_view look_prefix = "materials.";

/// Gives the path of a look's texture, which is empty if it has none.
std::string texture_in(const std::string &look);
/// Gives the look with another path for the texture that it has.
std::string with_texture(const std::string &look, const std::string &path);
/// The reverse of make_material(). `texture` is the path to write, if any.
std::string look_of(const gd::Variant &material, const std::string &texture);
/// Whether the material came from make_material(), and still looks as it did.
bool has_its_first_look(const gd::Variant &material);

} // namespace splinelay::godot
