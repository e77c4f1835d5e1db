// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "splinelay/host/setting_parts.h"

namespace splinelay::host {

// A name for some parts of a spline, such as its bridges. The zone covers the ranges that you give it. It also covers
// each part that meets all the conditions that you set on turn, radius, slope and height.
struct Zone : Defaulted<SplinelayZone, splinelay_zone_init> {
    std::string name;
    std::vector<Range> ranges;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Zone::name, &Raw::name);
        visit(&Zone::ranges, &Raw::ranges, &Raw::range_count, &Raw::range_stride);
    }
};

// A named number that varies along the spline, such as a road's width. Its keys give its value at some places, and it
// is blended between them without overshoot.
struct Channel : Defaulted<SplinelayChannel, splinelay_channel_init> {
    std::string name;
    std::vector<SplinelayChannelKey> keys;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Channel::name, &Raw::name);
        visit(&Channel::keys, &Raw::keys, &Raw::key_count);
    }
};

// The corridor that a spline keeps free, which is a strip along its path. The corridor's lengths ignore the spline's
// scale.
struct Clearing : Defaulted<SplinelayClearing, splinelay_clearing_init> {
    ZoneFilter zones;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Clearing::zones, &Raw::zones);
    }
};

// Lets a channel move or scale something. The channel's value is multiplied by `factor`, and `plus` is added. The
// result is added to an offset, or multiplies a scale.
struct Drive : Defaulted<SplinelayDrive, splinelay_drive_init> {
    std::string channel;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Drive::channel, &Raw::channel);
    }
};

// Stands pieces on the ground. The upward part of their offset then becomes their height above the ground.
using Ground = Defaulted<SplinelayGround, splinelay_ground_init>;

// One number that each piece passes to its material.
struct CustomValue : Defaulted<SplinelayCustomValue, splinelay_custom_value_init> {
    std::string channel;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&CustomValue::channel, &Raw::channel);
    }
};

// Random variation between pieces. Each value is picked evenly from its interval. It depends only on the seeds, the
// piece's key and the setting, so it is the same on every computer and after every edit elsewhere.
using Random = Defaulted<SplinelayRandom, splinelay_random_init>;

// Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of an
// earlier layer to the next.
struct Link : Defaulted<SplinelayLink, splinelay_link_init> {
    std::string between;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Link::between, &Raw::between);
    }
};

// One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights.
struct Piece : Defaulted<SplinelayPiece, splinelay_piece_init> {
    Mesh mesh;
    std::optional<Random> random;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Piece::mesh, &Raw::mesh);
        visit(&Piece::random, &Raw::random);
    }
};

// Materials for the pieces in some ranges. The first rule that matches a piece wins.
struct MaterialRange : Defaulted<SplinelayMaterialRange, splinelay_material_range_init> {
    std::vector<SplinelayHandle> materials;
    ZoneFilter zones;
    std::vector<Range> ranges;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&MaterialRange::materials, &Raw::materials, &Raw::material_count);
        visit(&MaterialRange::zones, &Raw::zones);
        visit(&MaterialRange::ranges, &Raw::ranges, &Raw::range_count, &Raw::range_stride);
    }
};

// The material of one slot for the pieces in some ranges. It applies on top of all other material settings. If two such
// rules match, the later one wins.
struct SlotMaterial : Defaulted<SplinelaySlotMaterial, splinelay_slot_material_init> {
    std::string slot;
    ZoneFilter zones;
    std::vector<Range> ranges;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&SlotMaterial::slot, &Raw::slot);
        visit(&SlotMaterial::zones, &Raw::zones);
        visit(&SlotMaterial::ranges, &Raw::ranges, &Raw::range_count, &Raw::range_stride);
    }
};

// A mesh configuration: one mesh or several, laid along the spline.
struct Layer : Defaulted<SplinelayLayer, splinelay_layer_init> {
    std::string name;
    Mesh mesh;
    ZoneFilter zones;
    std::string notes;
    std::vector<Drive> drives;
    std::optional<Ground> ground;
    std::vector<CustomValue> custom_data;
    std::vector<Range> hidden;
    std::vector<SplinelayHandle> materials;
    std::optional<Random> random;
    std::string sequence;
    std::optional<Link> link;
    std::vector<Piece> pieces;
    std::vector<MaterialRange> material_ranges;
    std::vector<SlotMaterial> slot_materials;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool with_free_text = true) {
        visit(&Layer::name, &Raw::name);
        visit(&Layer::mesh, &Raw::mesh);
        visit(&Layer::zones, &Raw::zones);
        if (with_free_text) { visit(&Layer::notes, &Raw::notes); }
        visit(&Layer::drives, &Raw::drives, &Raw::drive_count, &Raw::drive_stride);
        visit(&Layer::ground, &Raw::ground);
        visit(&Layer::custom_data, &Raw::custom_data, &Raw::custom_data_count, &Raw::custom_data_stride);
        visit(&Layer::hidden, &Raw::hidden, &Raw::hidden_count, &Raw::hidden_stride);
        visit(&Layer::materials, &Raw::materials, &Raw::material_count);
        visit(&Layer::random, &Raw::random);
        visit(&Layer::sequence, &Raw::sequence);
        visit(&Layer::link, &Raw::link);
        visit(&Layer::pieces, &Raw::pieces, &Raw::piece_count, &Raw::piece_stride);
        visit(&Layer::material_ranges, &Raw::material_ranges, &Raw::material_range_count, &Raw::material_range_stride);
        visit(&Layer::slot_materials, &Raw::slot_materials, &Raw::slot_material_count, &Raw::slot_material_stride);
    }
};

// Whole actors of one class, such as lamps or triggers, at even steps along the spline.
struct ActorRow : Defaulted<SplinelayActorRow, splinelay_actor_row_init> {
    std::string name;
    ZoneFilter zones;
    std::string notes;
    std::vector<Range> hidden;
    std::vector<Drive> drives;
    std::optional<Ground> ground;
    std::optional<Random> random;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool with_free_text = true) {
        visit(&ActorRow::name, &Raw::name);
        visit(&ActorRow::zones, &Raw::zones);
        if (with_free_text) { visit(&ActorRow::notes, &Raw::notes); }
        visit(&ActorRow::hidden, &Raw::hidden, &Raw::hidden_count, &Raw::hidden_stride);
        visit(&ActorRow::drives, &Raw::drives, &Raw::drive_count, &Raw::drive_stride);
        visit(&ActorRow::ground, &Raw::ground);
        visit(&ActorRow::random, &Raw::random);
    }
};

// A designer's change to one piece. If the piece is gone, the override is kept and gives a warning.
struct Override : Defaulted<SplinelayOverride, splinelay_override_init> {
    Mesh mesh;
    std::vector<SplinelayHandle> materials;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Override::mesh, &Raw::mesh);
        visit(&Override::materials, &Raw::materials, &Raw::material_count);
    }
};

// How a loft meets the ground. The same rays find the ground for each group that has a `seat` on it.
using LoftGround = Defaulted<SplinelayLoftGround, splinelay_loft_ground_init>;

// Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from 1.
struct ProfileGroup : Defaulted<SplinelayProfileGroup, splinelay_profile_group_init> {
    std::string name;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&ProfileGroup::name, &Raw::name);
    }
};

// A corner of a loft's profile, or a place that it curves through.
struct ProfilePoint : Defaulted<SplinelayProfilePoint, splinelay_profile_point_init> {
    std::string group;
    std::optional<std::string> edge_group;
    std::vector<Drive> drives;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&ProfilePoint::group, &Raw::group);
        visit(&ProfilePoint::edge_group, &Raw::edge_group);
        visit(&ProfilePoint::drives, &Raw::drives, &Raw::drive_count, &Raw::drive_stride);
    }
};

// A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a tunnel. It
// gives chunks of triangles rather than groups of pieces.
struct Loft : Defaulted<SplinelayLoft, splinelay_loft_init> {
    std::string name;
    ZoneFilter zones;
    std::string notes;
    std::vector<Range> hidden;
    std::vector<Drive> drives;
    std::optional<LoftGround> ground;
    std::string opacity_channel;
    std::vector<ProfileGroup> groups;
    std::vector<ProfilePoint> profile;
    std::vector<MaterialRange> material_ranges;
    std::vector<SlotMaterial> slot_materials;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool with_free_text = true) {
        visit(&Loft::name, &Raw::name);
        visit(&Loft::zones, &Raw::zones);
        if (with_free_text) { visit(&Loft::notes, &Raw::notes); }
        visit(&Loft::hidden, &Raw::hidden, &Raw::hidden_count, &Raw::hidden_stride);
        visit(&Loft::drives, &Raw::drives, &Raw::drive_count, &Raw::drive_stride);
        visit(&Loft::ground, &Raw::ground);
        visit(&Loft::opacity_channel, &Raw::opacity_channel);
        visit(&Loft::groups, &Raw::groups, &Raw::group_count, &Raw::group_stride);
        visit(&Loft::profile, &Raw::profile, &Raw::profile_count, &Raw::profile_stride);
        visit(&Loft::material_ranges, &Raw::material_ranges, &Raw::material_range_count, &Raw::material_range_stride);
        visit(&Loft::slot_materials, &Raw::slot_materials, &Raw::slot_material_count, &Raw::slot_material_stride);
    }
};

// The settings of a spline as a whole, in the host's axes and units.
using SplineSettings = Defaulted<SplinelaySplineSettings, splinelay_spline_settings_init>;

// How many lanes of traffic a road has. They share its carriageway evenly.
using Lanes = Defaulted<SplinelayLanes, splinelay_lanes_init>;

// Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies between the
// road's two edges, and all that lies outside them is its verges.
struct Road : Defaulted<SplinelayRoad, splinelay_road_init> {
    std::vector<Drive> left_drives;
    std::vector<Drive> right_drives;
    std::optional<Lanes> lanes;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Road::left_drives, &Raw::left_drives, &Raw::left_drive_count, &Raw::left_drive_stride);
        visit(&Road::right_drives, &Raw::right_drives, &Raw::right_drive_count, &Raw::right_drive_stride);
        visit(&Road::lanes, &Raw::lanes);
    }
};

// A place at which a road meets a junction's mesh. The road leads away from the mesh's origin.
using Socket = Defaulted<SplinelaySocket, splinelay_socket_init>;

// Changes one junction.
struct Junction : Defaulted<SplinelayJunction, splinelay_junction_init> {
    Mesh mesh;
    std::vector<Socket> sockets;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Junction::mesh, &Raw::mesh);
        visit(&Junction::sockets, &Raw::sockets, &Raw::socket_count, &Raw::socket_stride);
    }
};

// The settings that all the roads of a level share.
struct Network : Defaulted<SplinelayNetwork, splinelay_network_init> {
    std::vector<Junction> junctions;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Network::junctions, &Raw::junctions, &Raw::junction_count, &Raw::junction_stride);
    }
};

// Makes the path itself follow the ground, as that was before any spline shaped it. A pinned point keeps its own
// height.
using FollowGround = Defaulted<SplinelayFollowGround, splinelay_follow_ground_init>;

// Paints the terrain along the spline, as for a gravel verge. A paint is a weight map for the terrain's material. Where
// paints of one name overlap, the greatest weight counts.
struct Paint : Defaulted<SplinelayPaint, splinelay_paint_init> {
    std::string name;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Paint::name, &Raw::name);
    }
};

// Shapes the terrain to meet the spline. It levels a strip under the spline, called the bed, and slopes banks from
// there to the ground. Its lengths ignore the spline's scale.
struct Earthworks : Defaulted<SplinelayEarthworks, splinelay_earthworks_init> {
    ZoneFilter zones;
    std::vector<Paint> paint;
    Names holes;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Earthworks::zones, &Raw::zones);
        visit(&Earthworks::paint, &Raw::paint, &Raw::paint_count, &Raw::paint_stride);
        visit(&Earthworks::holes, &Raw::holes, &Raw::hole_count);
    }
};

// How a spline meets the land and other roads.
struct Land : Defaulted<SplinelayLand, splinelay_land_init> {
    std::optional<FollowGround> follow_ground;
    std::optional<Earthworks> terrain;
    std::optional<Road> road;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool /*with_free_text*/ = true) {
        visit(&Land::follow_ground, &Raw::follow_ground);
        visit(&Land::terrain, &Raw::terrain);
        visit(&Land::road, &Raw::road);
    }
};

// Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point.
using FillGround = Defaulted<SplinelayFillGround, splinelay_fill_ground_init>;

// Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself.
struct Fill : Defaulted<SplinelayFill, splinelay_fill_init> {
    std::string name;
    Mesh mesh;
    std::vector<Piece> pieces;
    std::string notes;
    Names holes;
    std::optional<FillGround> ground;
    std::optional<Random> random;
    std::vector<SplinelayHandle> materials;
    std::vector<CustomValue> custom_data;

    void bind();

    template <typename Visit> static void for_each_owned(const Visit &visit, bool with_free_text = true) {
        visit(&Fill::name, &Raw::name);
        visit(&Fill::mesh, &Raw::mesh);
        visit(&Fill::pieces, &Raw::pieces, &Raw::piece_count, &Raw::piece_stride);
        if (with_free_text) { visit(&Fill::notes, &Raw::notes); }
        visit(&Fill::holes, &Raw::holes, &Raw::hole_count);
        visit(&Fill::ground, &Raw::ground);
        visit(&Fill::random, &Raw::random);
        visit(&Fill::materials, &Raw::materials, &Raw::material_count);
        visit(&Fill::custom_data, &Raw::custom_data, &Raw::custom_data_count, &Raw::custom_data_stride);
    }
};

} // namespace splinelay::host
