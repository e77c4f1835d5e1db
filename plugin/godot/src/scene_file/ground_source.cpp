#include "scene_file/ground_source.h"

#include "files.h"
#include "gd/packed.h"
#include "splinelay/host/hash.h"
#include "world.h"

namespace splinelay::godot {
namespace {

/// This has the text of a scene with only the ground, and the stamp.
constexpr const char *ground_meta = "_splinelay_ground";

/// Gives a text that changes with the holder's shape, with its `placement` and with the file.
std::string stamp_of(const gd::Variant &holder, const gd::Variant &placement, const std::string &file) {
    host::Hash hash;
    // Adding zero takes the sign off a zero, which saving does too.
    const auto add = [&hash](const gd::Vector3 &vector) {
        hash.add(vector.x + 0.0F, vector.y + 0.0F, vector.z + 0.0F);
    };
    const gd::Transform3D transform = placement.to_transform();
    for (const gd::Vector3 &vector : {transform.rows[0], transform.rows[1], transform.rows[2], transform.origin}) {
        add(vector);
    }
    if (const gd::Variant image = holder.get("heightmap"); image.is_a("Image")) {
        const gd::Packed<uint8_t> pixels(image.call("get_data"));
        hash.add_bytes(pixels.begin(), pixels.size());
        hash.add(holder.get("size").to_vector2(), holder.get("height_range").to_vector2(),
                 holder.get("cell_size").to_real());
    } else if (holder.is_a("StaticBody3D")) {
        for (const gd::Variant &child : holder.call("find_children", "*", "CollisionShape3D", false, false).items()) {
            add(child.call("get_position").to_vector3());
            for (const gd::Vector3 &corner : gd::Packed<gd::Vector3>(child.get("shape").get("data"))) {
                add(corner);
            }
        }
    } else {
        // This holder has nothing of the file but its name, which stays right when the file comes or changes.
        return std::to_string(hash.value());
    }
    return std::to_string(hash.value()) + " " + digest_of(file);
}

} // namespace

void GroundSource::remember(const gd::Variant &holder, host::SceneGround ground) {
    GroundSource source{std::move(ground)};
    host::SceneFile scene;
    scene.ground = source.ground;
    host::Status status;
    holder.call("set_meta", ground_meta,
                gd::packed_strings(
                    {scene.write(world(), status), stamp_of(holder, holder.call("get_transform"), source.file())}));
}

std::optional<GroundSource> GroundSource::of(const gd::Variant &holder) {
    if (!holder.is_a("Node3D") || !holder.call("has_meta", ground_meta).to_bool()) {
        return std::nullopt;
    }
    const std::vector<std::string> kept = gd::strings_of(holder.call("get_meta", ground_meta));
    host::Status status;
    const auto ground = host::SceneFile::read(world(), kept.size() == 2 ? kept[0] : "", "", status).ground;
    if (!ground) {
        return std::nullopt;
    }
    GroundSource source{*ground};
    source.is_current = kept[1] == stamp_of(holder, holder.call("get_global_transform"), source.file());
    return source;
}

} // namespace splinelay::godot
