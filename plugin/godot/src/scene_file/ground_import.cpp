#include "scene_file/ground_import.h"

#include "convert.h"
#include "gd/packed.h"
#include "level/ground.h"
#include "scene_file/ground_source.h"
#include "scene_file/height_samples.h"
#include "scene_mesh.h"
#include "world.h"

#include <cmath>

namespace splinelay::godot {
namespace {

/// An image of more samples than this makes a scene slow to save as text.
constexpr size_t most_samples_in_text = size_t{1025} * 1025;

/// Raises the size of the cells until a terrain node can have all the samples. Returns whether it had to.
bool coarsen(host::SceneGround &ground, const BaseHeights &file) {
    const double across = file.columns - 1.0, down = file.rows - 1.0;
    const double widest = std::max(ground.extent[0] / across, ground.extent[1] / down);
    const double most_parts = std::max(1.0, std::floor(std::sqrt(most_node_samples / ((across + 1) * (down + 1)))));
    const double parts = ground.cell_size > 0 ? std::ceil(widest / ground.cell_size - 1e-6) : 1;
    if ((across * parts + 1) * (down * parts + 1) <= most_node_samples) {
        return false;
    }
    ground.cell_size = widest / most_parts;
    return true;
}

/// A plain colour goes to the node's own material, which also shows the paints.
void dress(const gd::Variant &terrain, const host::SceneGround &ground, const gd::Variant &material) {
    if (!material.object()) {
        return;
    }
    if (has_own_file(material)) {
        terrain.set("material", material);
    } else if (material.get("albedo_texture").object()) {
        const auto repeats = [&](int axis) {
            return static_cast<float>(ground.uv_size[axis] > 0 ? ground.extent[axis] / ground.uv_size[axis] : 1);
        };
        const gd::Variant tiled = material.call("duplicate");
        tiled.set("uv1_scale", gd::Vector3{repeats(0), repeats(1), 1});
        terrain.set("material", tiled);
    } else {
        terrain.set("ground_color", material.get("albedo_color"));
    }
}

gd::Variant add_part(const gd::Variant &body, const char *class_name, const char *name) {
    gd::Variant part = gd::instantiate(class_name);
    part.call("set_name", name);
    body.call("add_child", part);
    return part;
}

} // namespace

ImportedGround::ImportedGround(host::SceneGround ground, AssetMatcher &matcher, const gd::Variant &root,
                               std::vector<std::string> &warnings) {
    const bool is_mesh = !ground.file.empty();
    const gd::Variant node = is_mesh ? make_body(ground, matcher, warnings) : make_terrain(ground, matcher, warnings);
    if (node.object()) {
        node.call("set_name", is_mesh ? "Ground" : "Terrain");
        node.call("set_visible", ground.visible != 0);
        root.call("add_child", node);
    } else {
        warnings.back() += " The scene has no ground here, but an export still names that file.";
    }
    std::string &file = is_mesh ? ground.file : ground.heightmap;
    file = localized(matcher.path_of(file));
    GroundSource::remember(node.object() ? node : root, ground);
}

gd::Variant ImportedGround::make_terrain(host::SceneGround ground, AssetMatcher &matcher,
                                         std::vector<std::string> &warnings) {
    const BaseHeights file = read_height_samples(ground, matcher.path_of(ground.heightmap), warnings);
    if (file.problem) {
        warnings.push_back(*file.problem);
        return {};
    }
    if (coarsen(ground, file)) {
        warnings.emplace_back("A terrain has at most 4,097 × 4,097 samples, so its cells are larger than cell_size.");
    }
    // The node would divide the cells in another way than the command, so it gets them divided.
    terrain_ = ground.terrain(world().def(), file.columns, file.heights);
    const auto &[grid, heights] = terrain_;
    if (heights.size() > most_samples_in_text) {
        warnings.emplace_back("The terrain's heightmap is large, and is built into the scene. Save it to a .res file "
                              "in the inspector, or save the scene as .scn.");
    }
    const gd::Variant image = gd::instantiate("Image");
    image.call("set_data", grid.columns, grid.rows, false, format_red_float, gd::pack(heights).call("to_byte_array"));
    gd::Variant node = gd::instantiate("SplinelayTerrain3D");
    node.set("heightmap", image);
    node.set("size", gd::Vector2{static_cast<float>(ground.extent[0] / centimetres_per_metre),
                                 static_cast<float>(ground.extent[1] / centimetres_per_metre)});
    node.set("height_range", gd::Vector2{0, 1});
    node.call("set_position", narrow(grid.place_of((grid.columns - 1.0) / 2, (grid.rows - 1.0) / 2)));
    dress(node, ground, matcher.described_material(ground.material.empty() ? "ground" : ground.material));
    return node;
}

gd::Variant ImportedGround::make_body(const host::SceneGround &ground, AssetMatcher &matcher,
                                      std::vector<std::string> &warnings) {
    const gd::Variant asset = matcher.load_file(ground.file);
    std::vector<gd::Variant> buffers;
    std::string problem;
    const gd::Variant mesh = asset.is_a("PackedScene") ? read_scene_mesh(asset, ground.node, buffers, problem).finest
                             : asset.is_a("Mesh") && ground.node.empty() ? asset
                                                                         : gd::Variant();
    if (!mesh.object()) {
        warnings.push_back("The ground is " + (ground.node.empty() ? "" : "the node \"" + ground.node + "\" of ") +
                           matcher.path_of(ground.file) + ", which the project does not have as one mesh.");
        return {};
    }
    // A ground keeps its place in its file. Physics takes a scale badly, so the shape's corners have it already.
    const gd::Variant to_body = gd::Variant(narrow(SplinelayTransform{{}, {0, 0, 0, 1}, swap_y_and_z(ground.scale, 1)}))
                                    .call("translated_local", origin_of_node(asset, ground.node));
    const gd::Variant corners = gd::multiply(to_body, mesh.call("get_faces"));
    const gd::Variant shape = gd::instantiate("ConcavePolygonShape3D");
    shape.call("set_faces", corners);
    shape.set("backface_collision", true);

    gd::Variant body = gd::instantiate("StaticBody3D");
    body.call("set_position", narrow(host::to_host(world().def(), ground.origin)));
    body.call("set_collision_layer", terrain_layers());
    add_part(body, "CollisionShape3D", "Shape").set("shape", shape);
    const gd::Variant visual = add_part(body, "MeshInstance3D", "Mesh");
    visual.set("mesh", mesh);
    visual.call("set_transform", to_body);
    triangles_ = gd::instantiate("TriangleMesh");
    triangles_.call("create_from_faces", gd::multiply(body.call("get_transform"), corners));
    return body;
}

void ImportedGround::trace(void *user, SplinelayGroundOn on, uint32_t /*mask*/, const SplinelayGroundRay *rays,
                           SplinelayGroundHit *hits, uint32_t count) {
    const gd::Variant &triangles = *static_cast<const gd::Variant *>(user);
    for (uint32_t index = 0; index < count && (on & SPLINELAY_GROUND_ON_TERRAIN) != 0; ++index) {
        const auto &[origin, length] = rays[index];
        const gd::Variant hit = triangles.call("intersect_ray", narrow(origin), gd::Vector3{0, -1, 0});
        const double distance = origin.y - hit.get("position").to_vector3().y;
        if (hit.to_bool() && distance <= length) {
            hits[index] = {SPLINELAY_TRACE_RESULT_HIT, 0, std::max(distance, 0.0),
                           widen(hit.get("normal").to_vector3())};
        }
    }
}

host::LevelHandle ImportedGround::make_level() const {
    host::Status status;
    if (triangles_.object()) {
        host::Defaulted<SplinelayLevelDef, splinelay_level_def_init> def;
        def.trace = trace;
        def.user = const_cast<gd::Variant *>(&triangles_);
        SplinelayLevel *level = nullptr;
        splinelay_level_create(world().get(), &def, &level, &status);
        return host::LevelHandle(level);
    }
    const host::Level level = host::Level::create(world(), status);
    return level.set_terrain(terrain_.grid, terrain_.heights).ok() ? level.handle() : host::LevelHandle();
}

} // namespace splinelay::godot
