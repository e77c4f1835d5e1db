// SplinelayPatches3D: a map's patches as nodes, and the way to paint them.
#pragma once

#include "patch/map_document.h"
#include "scene/node_engine.h"
#include "settings/patches.h"
#include "watcher.h"

namespace splinelay::godot {

class PatchNode final : public gd::Instance {
public:
    static gd::Class describe();

    void notification(int32_t what) override;

private:
    void property_changed(const gd::Property &property) override;

    /// Read when it is first needed. Null if there is no map_file.
    MapDocument *document();
    host::Map map();
    void queue_update();
    bool update();
    void show(const PatchSettings &settings, const host::Tessellation &tessellation);
    void report();

    bool rebuild();
    bool paint(const gd::Variant &patch, const gd::Variant &column, const gd::Variant &row, const gd::Variant &color);
    bool save_map();
    gd::Variant describe_patch(const gd::Variant &patch);
    gd::Variant warnings() const;

    Assets assets_;
    std::optional<NodeEngine> engine_;
    /// By path. One with unsaved colours stays when map_file changes, in case that is undone.
    std::map<std::string, MapDocument> documents_;
    Watcher resources_{"changed", "_resource_changed"};
    gd::Variant preview_material_;
    MapDocument::Problem reading_problem_, showing_problem_, saving_problem_;
    std::vector<std::string> warnings_;
    bool must_read_ = true;
    bool update_queued_ = false;
    bool updating_ = false;
};

} // namespace splinelay::godot
