// Settings that own their lists and strings, and so can be copied and sent to another thread.
//
// Each type is its C struct, with the library's defaults, so a new plain setting in splinelay.h needs nothing here.
// A member below hides the C pointer of the same name; bind() points that at it, and sets its count and stride.
#pragma once

#include "splinelay/host/objects.h"

namespace splinelay::host {

using Point = Defaulted<SplinelayPoint, splinelay_point_init>;
using Range = Defaulted<SplinelayRange, splinelay_range_init>;
using Random = Defaulted<SplinelayRandom, splinelay_random_init>;
using Ground = Defaulted<SplinelayGround, splinelay_ground_init>;
using LoftGround = Defaulted<SplinelayLoftGround, splinelay_loft_ground_init>;
using SplineSettings = Defaulted<SplinelaySplineSettings, splinelay_spline_settings_init>;

// Where something applies, by the names of zones. With no names it applies everywhere.
class ZoneFilter : public Defaulted<SplinelayZoneFilter, splinelay_zone_filter_init> {
public:
    std::vector<std::string> only;
    std::vector<std::string> except;

    // Null if it has no names.
    const SplinelayZoneFilter *bind();

private:
    std::vector<const char *> names_;
};

struct Zone : Defaulted<SplinelayZone, splinelay_zone_init> {
    std::string name;
    std::vector<Range> ranges;

    void bind();
};

struct Channel : Defaulted<SplinelayChannel, splinelay_channel_init> {
    std::string name;
    std::vector<SplinelayChannelKey> keys;

    void bind();
};

struct Drive : Defaulted<SplinelayDrive, splinelay_drive_init> {
    std::string channel;

    void bind();
};

struct CustomValue : Defaulted<SplinelayCustomValue, splinelay_custom_value_init> {
    std::string channel;

    void bind();
};

struct Clearing : Defaulted<SplinelayClearing, splinelay_clearing_init> {
    ZoneFilter zones;

    void bind();
};

struct Override : Defaulted<SplinelayOverride, splinelay_override_init> {
    Mesh mesh;
    std::vector<SplinelayHandle> materials;

    void bind();
};

struct Piece : Defaulted<SplinelayPiece, splinelay_piece_init> {
    Mesh mesh;
    std::optional<Random> random;

    void bind();
};

struct Link : Defaulted<SplinelayLink, splinelay_link_init> {
    std::string between;

    void bind();
};

struct MaterialRange : Defaulted<SplinelayMaterialRange, splinelay_material_range_init> {
    std::vector<SplinelayHandle> materials;
    std::vector<Range> ranges;
    ZoneFilter zones;

    void bind();
};

struct SlotMaterial : Defaulted<SplinelaySlotMaterial, splinelay_slot_material_init> {
    std::string slot;
    std::vector<Range> ranges;
    ZoneFilter zones;

    void bind();
};

struct Layer : Defaulted<SplinelayLayer, splinelay_layer_init> {
    Mesh mesh;
    std::vector<Piece> pieces;
    std::string sequence;
    std::vector<SplinelayHandle> materials;
    std::vector<Range> hidden;
    std::vector<MaterialRange> material_ranges;
    std::vector<SlotMaterial> slot_materials;
    std::optional<Random> random;
    std::vector<CustomValue> custom_data;
    std::optional<Link> link;
    ZoneFilter zones;
    std::vector<Drive> drives;
    std::optional<Ground> ground;
    std::string name;
    std::string notes;

    void bind();
};

struct ActorRow : Defaulted<SplinelayActorRow, splinelay_actor_row_init> {
    std::vector<Range> hidden;
    ZoneFilter zones;
    std::vector<Drive> drives;
    std::optional<Ground> ground;
    std::string name;
    std::string notes;

    void bind();
};

struct ProfilePoint : Defaulted<SplinelayProfilePoint, splinelay_profile_point_init> {
    std::vector<Drive> drives;
    std::string group;
    // Without one, the edge takes a group from its ends.
    std::optional<std::string> edge_group;

    void bind();
};

struct ProfileGroup : Defaulted<SplinelayProfileGroup, splinelay_profile_group_init> {
    std::string name;

    void bind();
};

struct Loft : Defaulted<SplinelayLoft, splinelay_loft_init> {
    std::vector<ProfilePoint> profile;
    std::vector<ProfileGroup> groups;
    std::vector<Range> hidden;
    std::vector<MaterialRange> material_ranges;
    std::vector<SlotMaterial> slot_materials;
    ZoneFilter zones;
    std::vector<Drive> drives;
    std::optional<LoftGround> ground;
    // Empty is none.
    std::string opacity_channel;
    std::string name;
    std::string notes;

    void bind();
};

// Which instances share a component.
enum class Batching : uint8_t {
    // A whole group, or one cell of it if the layer has a cell_size.
    per_group,
    // At most 200 m of a group, for engines that cull a component as a whole.
    per_run,
};

// What Curve layers become.
enum class Curves : uint8_t {
    // One component for each segment, and chunks for those that no spline mesh can express.
    spline_meshes,
    chunks,
};

// Everything that one rebuild reads.
struct Input {
    SplineSettings settings;
    // The spline actor fills in their ids.
    std::vector<Point> points;
    std::vector<Loft> lofts;
    std::vector<Layer> layers;
    std::vector<ActorRow> actor_rows;
    std::vector<Zone> zones;
    std::vector<Channel> channels;
    std::vector<Override> overrides;
    std::optional<Clearing> clearing;
    Batching batching = Batching::per_group;
    Curves curves = Curves::spline_meshes;
    Slabs slabs;
    // The library skips a layer or row whose step is too small. With this, an edit that causes that is an error
    // instead, so the last good result stays.
    bool refuse_new_skips = false;

    void bind();
    // The same for the same input in every run, if the handles are. Take it before bind(), which stores addresses.
    uint64_t hash() const;
    // Gives all of it to a spline of the C ABI.
    Status send_to(SplinelaySpline *spline);
};

} // namespace splinelay::host
