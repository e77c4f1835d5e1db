// Connects Splinelay's host layer to Irrlicht. This is all that the engine needs in order to draw a spline.
#pragma once

#include <irrlicht.h>
#include <splinelay/host/engine.h>

#include <map>

using namespace irr;
namespace host = splinelay::host;

// Irrlicht has Unity's axes and winding, and the world is told so. These conversions therefore only change types.
inline core::vector3df to_irrlicht(const SplinelayVec3 &v) {
    return {static_cast<f32>(v.x), static_cast<f32>(v.y), static_cast<f32>(v.z)};
}

inline core::matrix4 to_irrlicht(const SplinelayTransform &transform) {
    const auto [x, y, z, w] = transform.rotation;
    const core::quaternion rotation(static_cast<f32>(x), static_cast<f32>(y), static_cast<f32>(z), static_cast<f32>(w));
    core::matrix4 matrix;
    rotation.getMatrix(matrix, to_irrlicht(transform.position));
    return matrix * core::matrix4().setScale(to_irrlicht(transform.scale));
}

// Adds a buffer with 32-bit indices to the mesh, since a chunk may have more than 65,535 vertices.
inline void add_buffer(scene::SMesh &mesh, const std::vector<video::S3DVertex> &vertices,
                       const std::vector<u32> &indices) {
    auto *buffer = new scene::CDynamicMeshBuffer(video::EVT_STANDARD, video::EIT_32BIT);
    for (const video::S3DVertex &vertex : vertices) {
        buffer->getVertexBuffer().push_back(vertex);
    }
    for (const u32 index : indices) {
        buffer->getIndexBuffer().push_back(index);
    }
    buffer->recalculateBoundingBox();
    mesh.addMeshBuffer(buffer);
    mesh.recalculateBoundingBox();
    buffer->drop();
}

// The game's assets, by the handles that it has given to Splinelay.
struct Assets {
    std::map<SplinelayHandle, scene::IMesh *> meshes;
    std::map<SplinelayHandle, video::SMaterial> materials;
};

// Shows one spline under `root`, which stands at the spline's transform. Irrlicht cannot bend a mesh, so set_segment is
// left out, and bent pieces come as chunks of triangles.
class Adapter : public host::Engine {
public:
    Adapter(scene::ISceneNode &root, Assets &assets) : root_(root), scene_(*root.getSceneManager()), assets_(assets) {}

    host::Component create(const host::Key & /*key*/, const host::Style & /*style*/) override {
        components_[++last_id_] = {};
        return last_id_;
    }

    void destroy(host::Component id) override {
        resize(id, 0);
        components_.erase(id);
    }

    void set_style(host::Component id, host::Kind /*kind*/, const host::Style &style) override {
        for (scene::IMeshSceneNode *node : components_[id]) {
            show(*node, style, style.asset != 0 ? assets_.meshes[style.asset] : node->getMesh());
        }
    }

    // Irrlicht has no instancing, so each instance is a node. Only those that an edit has changed are written.
    void set_instances(host::Component id, const host::Style &style, const host::Instances &instances) override {
        const Nodes &nodes = resize(id, instances.count());
        for (const host::IndexRange &range : instances.changed) {
            for (uint32_t i = range.first; i < range.first + range.count; ++i) {
                placement(*nodes[i]) = to_irrlicht(instances.transform(i));
                show(*nodes[i], style, assets_.meshes[style.asset]);
            }
        }
    }

    void set_chunk(host::Component id, const host::Style &style, const host::Chunk &chunk) override {
        auto *mesh = new scene::SMesh();
        for (const host::Primitive &primitive : chunk.primitives) {
            std::vector<video::S3DVertex> vertices(primitive.vertex_count);
            for (size_t i = 0; i < vertices.size(); ++i) {
                const float *position = &primitive.positions[3 * i];
                const float *normal = &primitive.normals[3 * i];
                vertices[i].Pos.set(position[0], position[1], position[2]);
                vertices[i].Normal.set(normal[0], normal[1], normal[2]);
                if (primitive.uv_set_count > 0) {
                    vertices[i].TCoords.set(primitive.uv_sets[0][2 * i], primitive.uv_sets[0][2 * i + 1]);
                }
            }
            add_buffer(*mesh, vertices, primitive.indices);
        }
        scene::IMeshSceneNode &node = *resize(id, 1)[0];
        placement(node).makeIdentity().setTranslation(to_irrlicht(chunk.origin));
        show(node, style, mesh);
        mesh->drop();
    }

    // An actor is an object of the game's own, such as a light. This game has none.
    void set_actor(host::Component, const host::Style &, const SplinelayTransform &) override {}

    // Labels let the host layer mend components after an undo or a load. This game saves none, so it lists none.
    void finish(host::Component /*id*/, const host::Label & /*label*/) override {}
    std::vector<host::FoundComponent> list() override { return {}; }
    bool exists(host::Component id) override { return components_.count(id) != 0; }

private:
    using Nodes = std::vector<scene::IMeshSceneNode *>;

    // A node's own rotation is Euler angles, so each node hangs from a parent that takes a matrix.
    static core::matrix4 &placement(scene::ISceneNode &node) {
        return static_cast<scene::IDummyTransformationSceneNode *>(node.getParent())->getRelativeTransformationMatrix();
    }

    const Nodes &resize(host::Component id, size_t count) {
        Nodes &nodes = components_[id];
        for (; nodes.size() > count; nodes.pop_back()) {
            nodes.back()->getParent()->remove();
        }
        while (nodes.size() < count) {
            scene::ISceneNode *parent = scene_.addDummyTransformationSceneNode(&root_);
            nodes.push_back(scene_.addMeshSceneNode(nullptr, parent, -1, {}, {}, {1, 1, 1}, /*without a mesh*/ true));
        }
        return nodes;
    }

    void show(scene::IMeshSceneNode &node, const host::Style &style, scene::IMesh *mesh) {
        node.setMesh(mesh);
        node.setVisible(style.visible);
        for (u32 i = 0; i < node.getMaterialCount() && i < style.materials.size(); ++i) {
            node.getMaterial(i) = assets_.materials[style.materials[i]];
        }
        // A mirrored instance's triangles turn the other way.
        node.setMaterialFlag(video::EMF_BACK_FACE_CULLING, !style.mirrored);
        node.setMaterialFlag(video::EMF_FRONT_FACE_CULLING, style.mirrored);
    }

    scene::ISceneNode &root_;
    scene::ISceneManager &scene_;
    Assets &assets_;
    std::map<host::Component, Nodes> components_;
    host::Component last_id_ = 0;
};
