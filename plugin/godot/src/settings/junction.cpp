// The settings of the SplinelayJunction3D node.
#include "settings/declared.h"
#include "settings/format.h"

namespace splinelay::godot {

gd::Class describe_junction_settings() {
    Schema<JunctionSettings> schema(
        "SplinelayJunction3D", "Changes the junction that it is placed on.",
        "Splines with a [member Splinelay3D.road] form junctions without this node. To change one, put the node within "
        "8 m of where its roads overlap, as seen from above. Only its position counts: a [member mesh] is turned and "
        "bent to meet the arms.");
    add_format(schema);
    add_declared(schema);
    add_godot_settings(schema);
    return schema.description;
}

} // namespace splinelay::godot
