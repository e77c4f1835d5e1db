#include "level/far_field.h"

#include "convert.h"
#include "gd/packed.h"
#include "scene/buffers.h"
#include "world.h"

#include <algorithm>
#include <set>

namespace splinelay::godot {
namespace {

constexpr const char *distance_setting = "splinelay/far/distance";
constexpr int image_rgba8 = 5;
constexpr float cutoff = 0.5F;

constexpr const char *billboard_shader = R"(shader_type spatial;
render_mode cull_disabled, specular_disabled;
uniform sampler2D atlas : source_color, filter_linear_mipmap, repeat_disable;
uniform float size;
void vertex() {
    vec3 right = normalize(vec3(INV_VIEW_MATRIX[0].x, 0.0, INV_VIEW_MATRIX[0].z) + vec3(0.000001, 0.0, 0.0));
    VERTEX += (right * (UV2.x - 0.5) + vec3(0.0, 0.5 - UV2.y, 0.0)) * size;
}
void fragment() {
    vec4 color = texture(atlas, UV);
    NORMAL = VIEW_MATRIX[1].xyz;
    ALBEDO = color.rgb;
    ALPHA = color.a;
    ALPHA_SCISSOR_THRESHOLD = 0.5;
})";

gd::Variant server() {
    return gd::singleton("RenderingServer");
}

/// A material's handle is its object's id. The texture's pixels are borrowed from `buffers`.
host::AtlasMaterial look_of(SplinelayHandle handle, std::vector<gd::Variant> &buffers) {
    host::AtlasMaterial look;
    look.material = handle;
    const gd::Variant material = gd::Variant::from_object_id(handle);
    if (!material.is_a("BaseMaterial3D")) {
        return look;
    }
    const auto [red, green, blue, alpha] = material.get("albedo_color").call("clamp").call("srgb_to_linear").to_color();
    std::copy_n(std::array{red, green, blue, alpha}.begin(), 4, look.color);
    look.alpha_cutoff = material.get("transparency").to_bool() ? cutoff : 0;
    const gd::Variant texture = material.get("albedo_texture");
    const gd::Variant shared = texture.object() ? texture.call("get_image") : gd::Variant();
    const gd::Variant image = shared.object() ? shared.call("duplicate") : gd::Variant();
    if (image.object() && (!image.call("is_compressed").to_bool() || image.call("decompress").to_int() == 0)) {
        image.call("convert", image_rgba8);
        look.texture.width = static_cast<uint32_t>(image.call("get_width").to_int());
        look.texture.height = static_cast<uint32_t>(image.call("get_height").to_int());
        look.texture.pixels = gd::Packed<uint8_t>(buffers.emplace_back(image.call("get_data"))).begin();
    }
    return look;
}

gd::Variant texture_of(const SplinelayPicture &picture) {
    const size_t size = size_t{4} * picture.width * picture.height;
    const gd::Variant image = gd::instantiate("Image");
    image.call("set_data", picture.width, picture.height, false, image_rgba8,
               gd::pack<uint8_t>(size, [&](uint8_t *out) { std::copy_n(picture.pixels, size, out); }));
    image.call("generate_mipmaps");
    gd::Variant texture = gd::instantiate("ImageTexture");
    texture.call("set_image", image);
    return texture;
}

} // namespace

void add_far_settings() {
    add_project_setting(distance_setting, 200);
}

FarField::~FarField() {
    release(cells_);
}

void FarField::release(const Cells &cells) {
    for (const auto &[place, cell] : cells) {
        server().call("free_rid", cell.instance);
    }
}

host::Status FarField::draw_atlas() {
    host::AtlasDef def;
    def.layouts = layouts_;
    std::set<SplinelayHandle> handles;
    for (const host::Layout &layout : layouts_) {
        for (const SplinelayGroup &group : layout.groups()) {
            handles.insert(group.materials, group.materials + (group.is_far ? group.material_count : 0));
        }
    }
    std::vector<gd::Variant> buffers;
    for (const SplinelayHandle handle : handles) {
        def.materials.push_back(look_of(handle, buffers));
    }
    host::Status status;
    atlas_ = host::Atlas::create(world(), def, status);
    if (!material_.object()) {
        material_ = shader_material(billboard_shader);
    }
    if (status.ok() && atlas_.picture().pixels) {
        material_.call("set_shader_parameter", "atlas", texture_of(atlas_.picture()));
    }
    return status;
}

bool FarField::show(const gd::Variant &world_3d, const std::vector<host::Layout> &layouts) {
    const auto is_same = [](const host::Layout &a, const host::Layout &b) { return a.get() == b.get(); };
    if (std::equal(layouts.begin(), layouts.end(), layouts_.begin(), layouts_.end(), is_same)) {
        return false;
    }
    layouts_ = layouts;
    Cells earlier = std::exchange(cells_, {});
    host::Status status;
    if (!layouts.empty() && !(atlas_ && atlas_.covers(layouts))) {
        status = draw_atlas();
    }
    if (!layouts.empty() && status.ok()) {
        host::FarCellsDef def;
        def.layouts = layouts;
        def.cell_size = far_cell_size;
        const host::FarCells plan = host::FarCells::create(atlas_, def, status);
        material_.call("set_shader_parameter", "size", plan.size());
        uint32_t number = 0;
        for (const SplinelayFarCell &place : plan.cells()) {
            cells_.insert(earlier.extract({place.x, place.y}));
            if (Cell &cell = cells_[{place.x, place.y}]; !cell.mesh.object() || cell.hash != place.hash) {
                fill(cell, place, plan.primitive(number), world_3d);
            }
            ++number;
        }
    }
    release(earlier);
    if (!status.ok()) {
        gd::print_warning(std::string("Far layers are drawn without billboards: ") + status.message);
    }
    return true;
}

void FarField::fill(Cell &cell, const SplinelayFarCell &place, const host::Primitive &quads,
                    const gd::Variant &world_3d) const {
    const gd::Variant rendering = server();
    if (!cell.mesh.object()) {
        cell.mesh = gd::instantiate("ArrayMesh");
        cell.instance = rendering.call("instance_create2", cell.mesh.call("get_rid"), world_3d.call("get_scenario"));
        const gd::Variant distance = gd::singleton("ProjectSettings").call("get_setting", distance_setting);
        rendering.call("instance_geometry_set_visibility_range", cell.instance, distance, 0, 0, 0, 0);
        rendering.call("instance_geometry_set_cast_shadows_setting", cell.instance, 0);
    }
    cell.hash = place.hash;
    cell.mesh.call("clear_surfaces");
    add_surface(cell.mesh, quads, {});
    cell.mesh.call("surface_set_material", 0, material_);
    const auto minus = [](const SplinelayVec3 &a, const SplinelayVec3 &b) {
        return narrow(SplinelayVec3{a.x - b.x, a.y - b.y, a.z - b.z});
    };
    const auto &[low, high] = place.bounds;
    cell.mesh.call("set_custom_aabb", gd::Aabb{minus(low, place.origin), minus(high, low)});
    gd::Transform3D transform;
    transform.origin = narrow(place.origin);
    rendering.call("instance_set_transform", cell.instance, transform);
}

void FarField::stand_in_for(const SplinelayGroup &group, const gd::Variant &visual) const {
    if (const auto cell = cells_.find({group.cell[0], group.cell[1]}); cell != cells_.end()) {
        server().call("instance_set_visibility_parent", visual.call("get_instance"), cell->second.instance);
    }
}

} // namespace splinelay::godot
