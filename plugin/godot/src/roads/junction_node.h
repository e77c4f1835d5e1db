// SplinelayJunction3D: gives its settings to the junction that it stands on. The roads make the junction's nodes.
#pragma once

#include "level/level.h"

namespace splinelay::godot {

class JunctionNode final : public gd::Instance {
public:
    static gd::Class describe();

    void notification(int32_t what) override;

private:
    void property_changed(const gd::Property &property) override;

    Level *level() const { return Level::from(level_); }
    void leave_level();
    void resource_changed(uint64_t resource_id);
    void queue_update();
    void update();
    void roads_changed();
    void report();

    /// This keeps alive the materials that the roads find by their ids.
    Assets assets_;
    /// Null outside the tree.
    gd::Variant level_;
    host::JunctionActor actor_;
    /// The position in the world that the level was last given.
    gd::Variant placed_at_;
    Watcher resources_{"changed", "_resource_changed"};
    Watcher roads_{"roads_changed", "_roads_changed"};
    /// What was wrong with the settings when they were last read.
    std::vector<std::string> reading_warnings_;
    std::vector<std::string> warnings_;
    /// Whether the level has settings of this node's.
    bool is_set_ = false;
    /// Whether they reached no junction when the roads were last at rest.
    bool is_unused_ = false;
    bool update_queued_ = false;
};

} // namespace splinelay::godot
