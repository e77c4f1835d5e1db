// Splinelay3D: watches a Path3D and its settings, and gives them to the host's spline actor when they change.
#pragma once

#include "level/holes.h"
#include "roads/attached_ends.h"
#include "scene/bake.h"
#include "scene/node_engine.h"
#include "splinelay/host/shape.h"
#include "splinelay/host/spline_actor.h"
#include "style_reader.h"
#include "watcher.h"

namespace splinelay::godot {

class SplineNode final : public gd::Instance, private LevelMember {
public:
    /// The class, with the methods and help that scripts see.
    static gd::Class describe();

    /// Null unless the object is a Splinelay3D.
    static SplineNode *from(const gd::Variant &object);

    ~SplineNode() override;

    void notification(int32_t what) override;

    /// False if the last good result had to stay.
    bool rebuild();
    void clear();
    bool is_rebuilding() const;
    const std::vector<std::string> &warnings() const { return warnings_; }
    host::Layout layout() const { return output_ ? output_->actor.layout() : host::Layout(); }
    const StyleReader &styles() const { return styles_; }
    /// Null outside the tree.
    Level *level() const { return Level::from(level_); }
    bool is_closed() const { return is_closed_; }
    /// From the space of the result to the world.
    gd::Variant path_transform() const;
    /// Gives the volumes of cut and fill, which are zero without a terrain.
    SplinelayVolumes earthworks() const;
    gd::Variant generated_nodes() const;
    gd::Variant source_of(const gd::Variant &node) const;
    /// Whether it has earthworks, and its level has a terrain for them.
    bool shapes_terrain() const { return has_earthworks_ && level() && level()->terrain().lender().object(); }
    gd::Variant bake(Baking baking);
    /// Gives what a rebuild would read now, with the points after the node's own steps. Nothing if there is no curve,
    /// or a step is bad.
    std::optional<host::Input> current_input();
    /// Null outside a level.
    const host::SplineActor *actor() const { return output_ && level() ? &output_->actor : nullptr; }

    enum class Reshaping : uint8_t { apply_steps, copy, align_end, paste };
    /// Gives the path a new curve. `other` is the Splinelay3D to copy or align with, or the text to paste.
    /// False if nothing was changed.
    bool reshape(Reshaping reshaping, const gd::Variant &other, const std::string &undo_title = {});

    // Godot calls these back.
    void resource_changed(uint64_t resource_id);
    void queue_update();
    void run_queued_update();
    void poll();

private:
    /// Made at the first build, so that a node that is only loaded or inspected costs nothing.
    struct Output {
        Output(const gd::Variant &root, const Assets &assets);

        NodeEngine engine;
        /// After the engine, so that it cancels its job before the engine waits for it.
        host::SplineActor actor;
    };

    void property_changed(const gd::Property &property) override;
    void catch_up() override;
    void resume() override;
    void mend_seams() override;
    bool has_work_pending() const override;
    gd::Variant node() const override { return self(); }
    const NodeEngine &engine() const override;

    Output &output();
    void leave_level();
    /// Builds it after the splines that its ends are attached to, even if those come later in the same scene.
    void build_on_entering();
    /// Whether it has been distorted since it was last laid out, or has moved in a level where that matters.
    bool is_misplaced() const;
    gd::Variant find_path() const;
    /// Nothing if there is no curve to follow.
    std::optional<host::Input> read_input();
    /// What it is laid along: the curve, after the steps.
    host::Shape current_shape(host::Status &status);
    /// Gives the input its name in the level, and the names of the splines that its ends are attached to or that are
    /// its holes.
    void read_names(const SplineSettings &settings, host::Input &input);
    void keep_point_ids(const SplineSettings &settings, const gd::Variant &curve, host::Input &input);
    bool update(bool in_background, bool even_if_disabled = false);
    /// Whether collision must wait, because the user is dragging something.
    bool is_dragged() const { return level() && level()->is_dragging(); }
    void follow(const gd::Variant &path);
    void report(bool applied);

    Assets assets_;
    StyleReader styles_{assets_};
    std::optional<Output> output_;
    /// Null outside the tree.
    gd::Variant level_;
    /// The object id of the level that it was last in.
    uint64_t last_level_id_ = 0;
    Dealings dealings_;
    AttachedEnds attached_ends_;
    Holes holes_;
    host::Slabs slabs_;
    /// Those of the curve's points. The steps may give the actor others.
    host::PointIds point_ids_;
    /// The curve's points as they were last read, and the one that last moved. Chunks near that are drawn first.
    std::vector<SplinelayVec3> positions_;
    SplinelayVec3 focus_{};
    /// path_transform(), as the library was last told it.
    gd::Variant laid_at_;
    /// In that frame nothing is shown yet, so it is worth waiting for the other splines' effects.
    int64_t entered_frame_ = -1;
    Watcher resources_{"changed", "_resource_changed"};
    Watcher curves_{"curve_changed", "_path_changed"};
    /// Unlike a node's own processing, this goes on while the game is paused.
    Watcher frames_{"process_frame", "_frame_began"};
    uint64_t path_id_ = 0;
    /// What was wrong with the settings when they were last read.
    std::vector<std::string> reading_warnings_;
    std::vector<std::string> warnings_;
    bool is_closed_ = false;
    bool has_earthworks_ = false;
    /// The results of its last request may reach the nodes over several frames.
    bool may_spread_ = false;
    bool update_queued_ = false;
    /// An update waits until rays can be cast.
    bool awaits_physics_ = false;
    bool point_ids_were_set_ = true;
    /// Scripts run while nodes are made, and must not start a rebuild inside this one.
    bool updating_ = false;
};

} // namespace splinelay::godot
