#include "mesh_asset.h"

#include "gd/packed.h"
#include "mesh_hulls.h"
#include "scene_mesh.h"
#include "splinelay/host/hash.h"
#include "surface.h"
#include "world.h"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace splinelay::godot {
namespace {

std::mutex loaded_mutex;
std::map<uint64_t, std::weak_ptr<MeshAsset>> loaded;
std::atomic<SplinelayHandle> next_handle{1};

template <typename Item> SplinelayAttribute attribute(const gd::Variant &array, size_t vertex_count, size_t items = 1) {
    const gd::Packed<Item> packed(array);
    const bool complete = packed.size() == vertex_count * items;
    return {complete ? reinterpret_cast<const float *>(packed.begin()) : nullptr, 0};
}

/// It borrows from `arrays`.
host::MeshPart part_of(const gd::Variant &arrays, uint32_t slot) {
    const gd::Packed<int32_t> indices(arrays.get(surface::indices));
    const size_t count = gd::Packed<gd::Vector3>(arrays.get(surface::positions)).size();
    host::MeshPart part;
    part.slot = slot;
    part.vertex_count = static_cast<uint32_t>(count);
    part.index_count = static_cast<uint32_t>(indices.size());
    part.indices = indices.begin();
    part.positions = attribute<gd::Vector3>(arrays.get(surface::positions), count);
    part.normals = attribute<gd::Vector3>(arrays.get(surface::normals), count);
    part.tangents = attribute<float>(arrays.get(surface::tangents), count, 4);
    part.colors = attribute<gd::Color>(arrays.get(surface::colors), count);
    part.uv_sets[0] = attribute<gd::Vector2>(arrays.get(surface::uvs), count);
    part.uv_sets[1] = attribute<gd::Vector2>(arrays.get(surface::second_uvs), count);
    return part;
}

std::string slot_name(const gd::Variant &mesh, uint32_t index, const gd::Variant &material) {
    std::string name = mesh.is_a("ArrayMesh") ? mesh.call("surface_get_name", index).to_string() : "";
    if (name.empty() && material.object()) {
        name = material.call("get_name").to_string();
    }
    return name.empty() ? "default" : name;
}

bool has_triangles(const gd::Variant &mesh, uint32_t index) {
    return !mesh.is_a("PointMesh") &&
           (!mesh.is_a("ArrayMesh") || mesh.call("surface_get_primitive_type", index).to_int() == surface::triangles);
}

/// Saving a scene in the editor emits nothing, but gives it a new state.
uint64_t state_of(const gd::Variant &scene) {
    return scene.object() ? scene.call("get_state").object_id() : 0;
}

std::shared_ptr<MeshAsset> read(const MeshSettings &settings, std::string &problem) {
    auto asset = std::make_shared<MeshAsset>();
    std::vector<gd::Variant> borrowed;
    SceneMesh found = settings.resource.object() ? SceneMesh{settings.resource, settings.resource, {}}
                                                 : read_scene_mesh(settings.scene, settings.node, borrowed, problem);
    if (!found.drawn.object()) {
        return nullptr;
    }
    const gd::Variant &mesh = found.finest;
    asset->resource = found.drawn;
    asset->source = settings.source();
    host::MeshDef def = static_cast<const host::MeshDef &>(settings);
    def.handle = asset->handle = next_handle++;

    const int64_t surface_count = mesh.call("get_surface_count").to_int();
    for (uint32_t index = 0; index < surface_count; ++index) {
        const gd::Variant &material = asset->materials.emplace_back(mesh.call("surface_get_material", index));
        def.slots.push_back({asset->slot_names.emplace_back(slot_name(mesh, index, material)), material.object_id()});
        if (has_triangles(mesh, index)) {
            const host::MeshPart part = part_of(borrowed.emplace_back(mesh.call("surface_get_arrays", index)), index);
            if (part.vertex_count > 0) {
                def.parts.push_back(part);
            }
        }
    }
    if (def.parts.empty()) {
        problem = mesh.is_a("PlaceholderMesh") ? "has a mesh that the export stripped; set its file to Keep"
                                               : "has a mesh without triangles";
        return nullptr;
    }
    asset->hull_scene = settings.hull_scene;
    def.hulls = settings.hull_scene.object() ? read_hulls(settings.hull_scene, mesh, borrowed) : std::move(found.hulls);
    asset->has_hulls = !def.hulls.empty();
    host::Status status;
    asset->mesh = host::Mesh::create(world(), def, status);
    if (!status.ok()) {
        problem = std::string("has a mesh that cannot be laid (") + status.message + ")";
        return nullptr;
    }
    return asset;
}

} // namespace

std::shared_ptr<MeshAsset> MeshAsset::load(const MeshSettings &settings, std::string &problem) {
    if (!settings.source().object()) {
        problem = "has no mesh";
        return nullptr;
    }
    host::Hash hash;
    hash.add(settings.forward, settings.pivot, settings.scale, state_of(settings.hull_scene));
    if (settings.resource.object()) {
        // A PrimitiveMesh puts off its update, and the `changed` that expires its asset, until it is asked something.
        settings.resource.call("get_surface_count");
        hash.add(settings.resource.object_id());
    } else {
        hash.add(state_of(settings.scene)).add_all(settings.node);
    }
    const uint64_t key = hash.value();
    {
        const std::lock_guard<std::mutex> lock(loaded_mutex);
        if (auto asset = loaded[key].lock(); asset && !asset->expired_) {
            return asset;
        }
    }
    // Not under the lock: reading a mesh can run scripts, which may rebuild another spline.
    auto asset = read(settings, problem);
    const std::lock_guard<std::mutex> lock(loaded_mutex);
    for (auto entry = loaded.begin(); entry != loaded.end();) {
        entry = entry->second.expired() ? loaded.erase(entry) : std::next(entry);
    }
    loaded[key] = asset;
    return asset;
}

gd::Variant MeshAsset::with_materials(const std::vector<gd::Variant> &wanted) {
    std::vector<uint64_t> ids(wanted.size());
    std::transform(wanted.begin(), wanted.end(), ids.begin(), [](const gd::Variant &one) { return one.object_id(); });
    const auto has_id = [](const gd::Variant &material, uint64_t id) { return material.object_id() == id; };
    if (std::equal(materials.begin(), materials.end(), ids.begin(), ids.end(), has_id)) {
        return resource;
    }
    gd::Variant copy = gd::Variant::from_object_id(copies_[ids]);
    if (!copy.object()) {
        copy = resource.call("duplicate");
        const auto surface_count = static_cast<size_t>(copy.call("get_surface_count").to_int());
        for (size_t index = 0; index < std::min(wanted.size(), surface_count); ++index) {
            copy.call("surface_set_material", index, wanted[index]);
        }
        copies_[ids] = copy.object_id();
    }
    return copy;
}

const std::vector<gd::Variant> &MeshAsset::shapes(SplinelayCollider collider, SplinelayAgainst against) {
    const auto [entry, is_new] = shapes_.try_emplace({collider, against});
    if (is_new) {
        host::HullsDef def;
        def.against = against;
        host::Status status;
        entry->second = shapes_of(mesh.hulls(collider, def, status));
    }
    return entry->second;
}

} // namespace splinelay::godot
