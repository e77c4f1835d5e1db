#include "settings/terrain.h"

#include "gd/packed.h"
#include "settings/format.h"
#include "settings/node_settings.h"

namespace splinelay::godot {

TerrainSettings::TerrainSettings()
    : size(gd::Vector2{256, 256}), height_range(gd::Vector2{0, 50}), ground_color(gd::Color{0.33F, 0.45F, 0.22F}),
      slope_color(gd::Color{0.47F, 0.42F, 0.34F}), paint_colors(gd::pack(std::vector<gd::Color>{{0.58F, 0.47F, 0.35F},
                                                                                                {0.65F, 0.63F, 0.58F},
                                                                                                {0.76F, 0.69F, 0.5F},
                                                                                                {0.33F, 0.26F, 0.2F},
                                                                                                {0.55F, 0.57F, 0.28F},
                                                                                                {0.6F, 0.36F, 0.27F},
                                                                                                {0.36F, 0.37F, 0.4F},
                                                                                                {0.9F, 0.9F, 0.92F}})) {
}

gd::Class describe_terrain_settings() {
    using gd::Type;
    Schema<TerrainSettings> schema(
        "SplinelayTerrain3D", "A heightmap, as the splines of its world shape it.",
        "It shows the cuttings, embankments, holes and paint of each [member Splinelay3D.terrain], and has collision. "
        "The heightmap is never changed, and only it is saved, so moving or deleting a road restores the land.\n"
        "The node is at the middle of the terrain. It may be moved, scaled and turned about Y.");
    const auto metres = kind::unconverted({Type::vector2, gd::Hint::none, "suffix:m"});
    add_format(schema);
    schema.add("heightmap", kind::unconverted({Type::object, gd::Hint::resource, "Image,Texture2D", "Resource"}),
               FIELD(heightmap),
               "An [Image] or a [Texture2D] whose red channel has the base heights. Its top row is toward -Z. Godot "
               "reads a PNG with 8 bits, which gives terraces, so use [b]Open 16-Bit Heightmap[/b] for one. Empty is "
               "flat ground at the node's height.");
    schema.add("size", metres, FIELD(size), "From the first sample to the last, along X and along Z.");
    schema.add("height_range", metres, FIELD(height_range),
               "The heights of black and of white. A heightmap that holds metres takes 0 and 1.");
    schema.add("cell_size", kind::engine_length(), FIELD(cell_size),
               "The heightmap's cells are divided until they are no larger than this. Zero keeps them, and divides "
               "flat ground into 256 along its longer side. A road wants cells of 2 m or less.");
    schema.group("Material");
    schema.add("material", kind::unconverted(gd::ValueType::resource("Material")), FIELD(material),
               "Its shader finds four paints' weights in [code]COLOR[/code] and any more in [code]CUSTOM0[/code], and "
               "[code]UV[/code] runs from 0 to 1 over the terrain. Empty shows the colours below.");
    schema.add("paint_labels", kind::names(), FIELD(paint_labels),
               "The labels of up to eight [SplinelayPaint]s, in the order of their weights. Empty takes all that the "
               "splines have, sorted.");
    const auto add_color = [&](const char *name, Type type, auto field, const char *help) {
        schema.add(name, kind::unconverted(type), field, help);
        schema.only_when({{!given("material")}});
    };
    add_color("ground_color", Type::color, FIELD(ground_color), "The colour of level ground.");
    add_color("slope_color", Type::color, FIELD(slope_color), "The colour of steep ground, such as a cutting's banks.");
    add_color("paint_colors", Type::packed_colors, FIELD(paint_colors),
              "The colour of each paint, in the order of [method get_shown_paints].");
    schema.group("Collision");
    schema.add("collision", kind::flag(), FIELD(collision),
               "Gives each tile a shape. The splines stand on the terrain without it too.");
    schema.group("Rendering");
    schema.add("cast_shadows", kind::flag(), FIELD(cast_shadows), "The terrain casts shadows.");
    add_node_settings(schema, "tiles");
    return schema.description;
}

} // namespace splinelay::godot
