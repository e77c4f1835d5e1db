// Settings that own their lists and strings, and so can be copied and sent to another thread.
//
// Each type in setting_types.h is its C struct, with the library's defaults. A member there hides the C pointer of the
// same name; bind() points that at it, and sets its count and stride.
#pragma once

#include "splinelay/host/setting_types.h"
#include "splinelay/host/step.h"

namespace splinelay::host {

// Which instances share a component.
enum class Batching : uint8_t {
    // A whole group, or one cell of it if the layer has a cell_size.
    per_group,
    // At most 200 m of a group, for engines that cull a component as a whole.
    per_run,
};

// What Curve layers become.
enum class Curves : uint8_t {
    // One component for each segment, and chunks for those that no spline mesh can express. An engine that does not
    // override Engine::set_segment() gets chunks for all.
    spline_meshes,
    chunks,
};

// Gives one end of a spline the position, direction and bank of another spline of its level.
struct Attachment {
    // The other's Input::name. While no actor has been rebuilt with it, the end is free and gives a warning.
    std::string spline;
    // The place on the other spline.
    SplinelayStation at{};
    // Where the end lies in the other's frame there, in centimetres and our axes like every setting.
    SplinelayVec3 offset{};
};

// Everything that one rebuild reads.
struct Input {
    // Attachments and fills' holes find the actor by this, and the ids of a road's junctions and lanes come from it.
    // Give one that no other actor of the level has, and that is the same after a load or an undo. It may be empty.
    std::string name;
    SplineSettings settings;
    // The spline actor fills in their ids.
    std::vector<Point> points;
    std::vector<Loft> lofts;
    std::vector<Layer> layers;
    std::vector<ActorRow> actor_rows;
    std::vector<Zone> zones;
    // The names of zones that the spline may lack without a warning: those that its preset speaks of.
    std::vector<std::string> optional_zones;
    std::vector<Channel> channels;
    std::vector<Override> overrides;
    std::optional<Clearing> clearing;
    Land land;
    std::optional<Attachment> start_on;
    std::optional<Attachment> end_on;
    // The modifiers that each rebuild runs on the points, which themselves stay as they are.
    std::vector<Step> steps;
    Batching batching = Batching::per_group;
    Curves curves = Curves::spline_meshes;
    Slabs slabs;
    // The library skips a layer or row whose step is too small. With this, an edit that causes that is an error
    // instead, so the last good result stays.
    bool refuse_new_skips = false;
    // These fill the inside of a closed spline.
    std::vector<Fill> fills;

    void bind();
    // The same for the same input in every run, if the handles are. Take it before bind(), which stores addresses.
    uint64_t hash() const;
    // Gives all of it to a spline of the C ABI, except the attachments, whose names only a level knows.
    Status send_to(SplinelaySpline *spline);
    // Does the same, but leaves the spline's points as they are.
    Status send_style_to(SplinelaySpline *spline);

    // Whether its path, its zones or its earthworks depend on the terrain, even if no piece stands on the ground. Such
    // a spline needs a level, and the ground must be there before it is rebuilt.
    bool reads_terrain() const;
    // Whether it is a road, or has an attached end or a fill. Such a spline needs a level, and its true place in the
    // world. So do the splines that it names as targets or holes, even if they make nothing.
    bool meets_others() const;
    // The names of the weight maps that it paints, sorted and each once.
    std::vector<std::string> paint_names() const;
    // The names of its layout's zones by their index: its own, the steep ones if it shapes the terrain, and the
    // approaches if it is a road.
    std::vector<std::string> indexed_zone_names() const;
};

// The zones that follow a spline's own if it shapes the terrain. They lie where a bank needs a retaining wall.
inline constexpr const char *steep_zone_names[] = {"steep_left", "steep_right"};
// The zones that come last if it is a road. They lie on the arms of its junctions.
inline constexpr const char *approach_zone_names[] = {"approach", "approach_in", "approach_out"};

// Whether the layer's pieces are piers with ends that are not stretched. They become chunks, so its meshes need their
// triangles.
bool has_baked_piers(const Layer &layer);

} // namespace splinelay::host
