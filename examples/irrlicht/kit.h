// Finds the game's meshes and materials for the names in a scene. A real game has an asset system in place of this.
#pragma once

#include "adapter.h"

#include <splinelay/host/preset.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

inline void check(const host::Status &status) {
    if (!status.ok()) {
        throw std::runtime_error(status.message);
    }
}

class Kit {
public:
    Assets assets;

    // `folder` is the scene's, and ends in a slash.
    Kit(scene::ISceneManager &scene, std::string folder) : scene_(scene), folder_(std::move(folder)) {}

    // The game has its own material for each name that the village uses. Any other is magenta.
    SplinelayHandle material(const std::string &name) {
        static const std::map<std::string, u32> colors{{"asphalt", 0xffffffff},
                                                       {"cobbles", 0xffb9a58c},
                                                       {"grass", 0xff6f9f4b},
                                                       {"stone", 0xffc9c5bc},
                                                       {"tarmac", 0xff494b50}};
        video::SMaterial made = plain(colors.count(name) != 0 ? colors.at(name) : 0xffff00ff);
        if (name == "asphalt") {
            made.setTexture(0, scene_.getVideoDriver()->getTexture((folder_ + "meshes/asphalt.png").c_str()));
            made.setFlag(video::EMF_ANISOTROPIC_FILTER, true);
        }
        return add(made);
    }

    // Gives the mesh of a node in a .glb file, with one buffer for each material. Irrlicht's cache owns it.
    scene::IMesh *read(const std::string &file, const std::string &node_name) {
        const io::path key = (file + "#" + node_name).c_str();
        if (scene::IAnimatedMesh *cached = scene_.getMeshCache()->getMeshByName(key)) {
            return cached->getMesh(0);
        }
        tinygltf::Model model;
        std::string error;
        tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, nullptr, folder_ + file);
        const auto is_named = [&](const tinygltf::Node &node) { return node.name == node_name; };
        const auto node = std::find_if(model.nodes.begin(), model.nodes.end(), is_named);
        if (node == model.nodes.end()) {
            throw std::runtime_error("cannot read \"" + node_name + "\" from " + file + ". " + error);
        }
        auto *mesh = new scene::SMesh();
        for (const tinygltf::Primitive &primitive : model.meshes.at(node->mesh).primitives) {
            add_primitive(*mesh, model, primitive);
        }
        auto *entry = new scene::SAnimatedMesh(mesh);
        scene_.getMeshCache()->addMesh(key, entry);
        entry->drop();
        mesh->drop();
        return mesh;
    }

    // Shows Splinelay the triangles of one of Irrlicht's meshes. It reads them in place, through their strides.
    host::Mesh mesh(const host::World &world, const host::PresetMesh &named) {
        scene::IMesh *own = read(named.file, named.node);
        host::MeshDef def;
        def.handle = assets.meshes.size() + 1;
        def.scale = named.scale;
        def.forward = named.forward;
        def.pivot = named.pivot;
        assets.meshes[def.handle] = own;
        for (u32 slot = 0; slot < own->getMeshBufferCount(); ++slot) {
            const scene::IMeshBuffer &buffer = *own->getMeshBuffer(slot);
            def.slots.push_back({std::to_string(slot), add(buffer.getMaterial())});
            host::MeshPart &part = def.parts.emplace_back();
            part.slot = slot;
            part.vertex_count = buffer.getVertexCount();
            part.index_count = buffer.getIndexCount();
            part.indices = buffer.getIndices();
            part.positions = {&buffer.getPosition(0).X, sizeof(video::S3DVertex)};
            part.normals = {&buffer.getNormal(0).X, sizeof(video::S3DVertex)};
        }
        host::Status status;
        host::Mesh made = host::Mesh::create(world, def, status);
        check(status);
        return made;
    }

private:
    static video::SMaterial plain(video::SColor color) {
        video::SMaterial material;
        material.ColorMaterial = video::ECM_NONE;
        material.DiffuseColor = material.AmbientColor = color;
        material.NormalizeNormals = true;
        return material;
    }

    SplinelayHandle add(const video::SMaterial &material) {
        const SplinelayHandle handle = assets.materials.size() + 1;
        assets.materials[handle] = material;
        return handle;
    }

    // This reads only what the example's kits have: packed floats, 16-bit indices and plain colours.
    template <typename Item> static const Item *items(const tinygltf::Model &model, int accessor_index) {
        const tinygltf::Accessor &accessor = model.accessors.at(accessor_index);
        const tinygltf::BufferView &view = model.bufferViews.at(accessor.bufferView);
        if (accessor.ByteStride(view) != sizeof(Item)) {
            throw std::runtime_error("this example reads only glTF meshes with packed floats and 16-bit indices");
        }
        return reinterpret_cast<const Item *>(
            &model.buffers.at(view.buffer).data[view.byteOffset + accessor.byteOffset]);
    }

    static void add_primitive(scene::SMesh &mesh, const tinygltf::Model &model, const tinygltf::Primitive &primitive) {
        // glTF is right-handed. Swapping X and Z puts a mesh where the command has it, and does not mirror it.
        const auto vector = [&](const char *attribute, u16 index) {
            const core::vector3df &v = items<core::vector3df>(model, primitive.attributes.at(attribute))[index];
            return core::vector3df(v.Z, v.Y, v.X);
        };
        const u16 *corners = items<u16>(model, primitive.indices);
        const bool has_normals = primitive.attributes.count("NORMAL") != 0;
        std::vector<video::S3DVertex> vertices;
        for (size_t i = 0; i + 2 < model.accessors[primitive.indices].count; i += 3) {
            // Its front faces are counter-clockwise, and are flat unless it has normals.
            const u16 clockwise[] = {corners[i], corners[i + 2], corners[i + 1]};
            const core::triangle3df face(vector("POSITION", clockwise[0]), vector("POSITION", clockwise[1]),
                                         vector("POSITION", clockwise[2]));
            for (const u16 corner : clockwise) {
                video::S3DVertex &vertex = vertices.emplace_back();
                vertex.Pos = vector("POSITION", corner);
                vertex.Normal = has_normals ? vector("NORMAL", corner) : face.getNormal().normalize();
            }
        }
        std::vector<u32> indices(vertices.size());
        std::iota(indices.begin(), indices.end(), 0);
        add_buffer(mesh, vertices, indices);

        // Its colours are linear, and Irrlicht's have the screen's gamma.
        const std::vector<double> &color = model.materials.at(primitive.material).pbrMetallicRoughness.baseColorFactor;
        const auto channel = [&](size_t i) { return static_cast<u32>(255 * std::pow(color[i], 1 / 2.2)); };
        mesh.MeshBuffers.getLast()->getMaterial() = plain({255, channel(0), channel(1), channel(2)});
    }

    scene::ISceneManager &scene_;
    std::string folder_;
};
