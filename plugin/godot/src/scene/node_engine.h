// The host's engine interface, as Godot nodes under one root. A component is the object id of its topmost node.
#pragma once

#include "scene/collider.h"
#include "splinelay/host/engine.h"

#include <thread>

namespace splinelay::godot {

class NodeEngine final : public host::Engine {
public:
    NodeEngine(gd::Variant root, const Assets &assets, Purpose purpose)
        : root_(std::move(root)), assets_(assets), purpose_(purpose) {}
    NodeEngine(const NodeEngine &) = delete;
    NodeEngine &operator=(const NodeEngine &) = delete;
    /// Waits for the last job. The nodes stay with their root.
    ~NodeEngine() override;

    const gd::Variant &root() const { return root_; }
    /// The topmost node of each component.
    gd::Variant nodes() const;
    /// The layer, loft or actor row that made this child of the root; null for any other node.
    gd::Variant source_of(const gd::Variant &node) const;

    /// The MultiMeshInstance3D of each group, by its id.
    std::unordered_map<uint64_t, gd::Variant> instanced_visuals() const;

    /// Whether the game has freed or taken one of the nodes.
    bool has_lost_a_node() const;

    host::Component create(const host::Key &key, const host::Style &style) override;
    void destroy(host::Component component) override;
    void set_style(host::Component component, host::Kind kind, const host::Style &style) override;
    void set_instances(host::Component component, const host::Style &style, const host::Instances &instances) override;
    void set_chunk(host::Component component, const host::Style &style, const host::Chunk &chunk) override;
    void set_actor(host::Component component, const host::Style &style, const SplinelayTransform &transform) override;
    void finish(host::Component component, const host::Label &label) override;
    bool exists(host::Component component) override;
    std::vector<host::FoundComponent> list() override;
    void trace(const host::Rays &rays) override;
    void start_job(const std::function<void()> &job) override;

    /// Answers for the ground.
    std::function<void(const host::Rays &)> tracer;

private:
    struct Part {
        /// The collider's node if there is one, or else `visual`, or an actor.
        gd::Variant node;
        gd::Variant visual;
        std::optional<Collider> collider;
        /// A child of the collider's node, if the meshes have sight hulls.
        std::optional<Collider> sight;
        NodeSettings settings;
        /// None until the node is complete and under the root.
        std::optional<host::Label> label;
    };

    gd::Variant create_actor(const host::Style &style) const;
    void create_visual(Part &part, host::Kind kind, const host::Style &style) const;
    void create_bodies(Part &part, SplinelayCollision collision) const;
    static void set_surface_materials(const gd::Variant &mesh, const host::Style &style);
    void set_instanced_mesh(Part &part, const host::Style &style) const;
    bool is_under_root(const gd::Variant &node) const;
    bool is_intact(const Part &part) const;

    gd::Variant root_;
    const Assets &assets_;
    Purpose purpose_;
    std::unordered_map<host::Component, Part> parts_;
    uint64_t created_ = 0;
    std::thread job_;
};

} // namespace splinelay::godot
