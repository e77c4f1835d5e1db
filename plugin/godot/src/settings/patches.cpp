#include "settings/patches.h"

#include "settings/declared.h"
#include "settings/format.h"
#include "settings/node_settings.h"

namespace splinelay::godot {

gd::Class describe_patch_material() {
    Schema<PatchMaterial> schema("SplinelayPatchMaterial", "The material of a map's patches that have one texture.",
                                 "Add it to [member SplinelayPatches3D.texture_materials].");
    schema.add("texture", kind::text(), FIELD(texture),
               "The texture's name, as the map writes it, in any letter case.");
    schema.add("material", kind::material(), FIELD(material),
               "Its shader finds the painted colours in [code]COLOR[/code].");
    return schema.description;
}

gd::Class describe_patch_settings() {
    Schema<PatchSettings> schema(
        "SplinelayPatches3D", "Shows and paints the Bézier patches of a .map file.",
        "It reads the maps of Quake 3, Doom 3 and WorldSpawn. In the editor, click a control point and pick a colour "
        "over the viewport. Saving changes only the painted patches' lines in the map.");
    const auto zero = schema.choice(
        "ZeroSubdivisions",
        {{"Automatic", SPLINELAY_SUBDIVISIONS_AUTOMATIC, "By the tolerances, as the map compiler has it."},
         {"Control Points", 1, "The control points are the vertices, as level editors show it."}});
    const Kind<uint32_t> subdivisions{zero.type, zero.to_godot, [](const gd::Variant &value, Assets &) -> uint32_t {
                                          return value.to_bool() ? SPLINELAY_SUBDIVISIONS_CONTROL_POINTS : 0;
                                      }};
    Kind<std::string> file = kind::text(gd::Hint::file_path);
    file.type.hint_text = "*.map";
    add_format(schema);
    schema.add("map_file", file, FIELD(map_file), "The map to read, and to write the colours to.");
    schema.add("material", kind::material(), FIELD(material),
               "Of the patches that no [member texture_materials] name. Empty shows the painted colours, with a "
               "chequerboard through their alpha.");
    schema.add("texture_materials", kind::list<PatchMaterial>("SplinelayPatchMaterial"), FIELD(texture_materials),
               "Materials by the names of the map's textures.");
    schema.group("Surface");
    schema.add("unit_size", kind::fine_length(), FIELD(map.centimetres_per_unit),
               "The length of one of the map's units.");
    schema.add("zero_subdivisions", subdivisions, FIELD(map.zero_subdivisions), "What a count of 0 in the map means.");
    schema.add("tolerance", kind::fine_length(), FIELD(tessellation.tolerance),
               "How far an automatic patch's triangles may be from its surface.");
    schema.add("color_tolerance", kind::number("0.001,1,0.001"), FIELD(tessellation.color_tolerance),
               "How far their colours may be from its blend.");
    add_declared(schema);
    add_node_settings(schema);
    return schema.description;
}

} // namespace splinelay::godot
