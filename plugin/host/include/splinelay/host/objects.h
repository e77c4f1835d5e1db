// Owners of the C ABI's objects. Copies share the object, and the last one frees it.
#pragma once

#include <splinelay.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace splinelay::host {

// The outcome of a call. The default is success.
struct Status : SplinelayError {
    Status() : SplinelayError() {}
    bool ok() const { return status == SPLINELAY_STATUS_OK; }
};

// A C struct that starts with the library's defaults.
template <typename Struct, void (*init)(Struct *, size_t)> struct Defaulted : Struct {
    using Raw = Struct;

    Defaulted() : Raw{} { init(this, sizeof(Raw)); }

    // A type that owns lists or strings hides this. It calls `visit` for each with the member that owns it, the C
    // field that points to it, and the C fields of its count and stride if it has them.
    template <typename Visit> static void for_each_owned(const Visit & /*visit*/, bool /*with_free_text*/ = true) {}
};

template <typename Raw, void (*release)(Raw *)> class Shared {
public:
    Shared() = default;
    // Takes ownership. Null gives an empty object.
    explicit Shared(Raw *raw) : raw_(raw, release) {}
    // Of an object that lives as long as another.
    template <typename Other, void (*release_other)(Other *)>
    Shared(Raw *raw, const Shared<Other, release_other> &owner) : raw_(owner.raw_, raw) {}

    Raw *get() const { return raw_.get(); }
    explicit operator bool() const { return get() != nullptr; }

private:
    template <typename Other, void (*)(Other *)> friend class Shared;

    std::shared_ptr<Raw> raw_;
};

using WorldDef = Defaulted<SplinelayWorldDef, splinelay_world_def_init>;

class World : public Shared<SplinelayWorld, splinelay_world_free> {
public:
    using Shared::Shared;
    // Empty on failure, like every create().
    static World create(const WorldDef &def, Status &status);

    // What it was created from.
    const WorldDef &def() const { return def_; }

private:
    WorldDef def_;
};

struct Warning {
    SplinelaySource source = SPLINELAY_SOURCE_SPLINE;
    // The source's place in its list of the input.
    uint32_t source_index = 0;
    std::string code;
    std::string message;
};

using HullsDef = Defaulted<SplinelayHullsDef, splinelay_hulls_def_init>;

// Shapes for a physics body. An empty one has none.
class Hulls : public Shared<SplinelayHulls, splinelay_hulls_free> {
public:
    using Shared::Shared;

    // Their arrays live as long as this does.
    std::vector<SplinelayHull> list() const;
};

struct Slot {
    std::string name;
    SplinelayHandle material = 0;
};

// It borrows its buffers until Mesh::create() returns.
using MeshPart = Defaulted<SplinelayMeshPart, splinelay_mesh_part_init>;

// It borrows its buffers too.
struct MeshHull : Defaulted<SplinelayMeshHull, splinelay_mesh_hull_init> {
    std::string name;
};

// Give meshes that differ in any way different handles: a segment is set again only if it or the handle changed.
struct MeshDef : Defaulted<SplinelayMeshDef, splinelay_mesh_def_init> {
    std::vector<Slot> slots;
    std::vector<MeshPart> parts;
    std::vector<MeshHull> hulls;
    std::optional<SplinelayBounds> bounds;
};

// What a mesh has for the library to draw.
enum class MeshForm : uint8_t {
    // It has triangles, or it was not made by Mesh::create() and so may have them.
    with_parts,
    // It can be placed, but not baked.
    bounds_only,
    // It only stands for a name in a preset that was read.
    stand_in,
};

class Mesh : public Shared<SplinelayMesh, splinelay_mesh_free> {
public:
    using Shared::Shared;
    static Mesh create(const World &world, const MeshDef &def, Status &status);

    // That of its MeshDef.
    SplinelayHandle handle() const { return handle_; }
    MeshForm form() const { return form_; }
    // The mesh's scale, forward axis and pivot as one transform.
    SplinelayTransform to_piece() const;
    // What each of its instances collides as, placed as the mesh's own vertices are.
    Hulls hulls(SplinelayCollider collider, const HullsDef &def, Status &status) const;
    bool has_sight_levels() const { return splinelay_mesh_has_sight_levels(get()) != 0; }
    // About its hulls. A layout does not repeat them.
    std::vector<Warning> warnings() const;

private:
    friend class PresetAdopter;

    SplinelayHandle handle_ = 0;
    MeshForm form_ = MeshForm::with_parts;
};

struct MeshNotes;
struct SourceIds;

// An empty one answers like a spline of no length.
class Layout : public Shared<SplinelayLayout, splinelay_layout_free> {
public:
    using Shared::Shared;

    double length() const { return splinelay_layout_length(get()); }
    std::optional<SplinelayTransform> transform_at(double distance) const;
    std::optional<double> nearest_distance(const SplinelayVec3 &position) const;
    // Nothing if it names a point that is gone.
    std::optional<double> station_distance(const SplinelayStation &station) const;
    std::vector<SplinelayGroup> groups() const;
    // Those of one group, by its place among groups().
    std::vector<SplinelayRun> runs(uint32_t group_index) const;
    std::vector<Warning> warnings() const;
    // Warns of each layer or fill that a geometry with these contents cannot draw, for want of its meshes' triangles.
    // Only a layout from a spline actor knows that.
    std::vector<Warning> undrawn(SplinelayContents contents) const;
    std::vector<SplinelayZonePart> zone_parts() const;
    // The id of the layer or row of a spline actor's input that made the group. Unlike the group's own source_id, it is
    // the same round a road's corners.
    uint64_t source_id_of(const SplinelayGroup &group) const;

private:
    friend class Worker;

    // Null unless a spline actor laid it out as a road.
    std::shared_ptr<const SourceIds> source_ids_;
    // Null unless a spline actor laid it out with meshes that lack triangles.
    std::shared_ptr<const MeshNotes> mesh_notes_;
};

// Unlike the others it is changed by the C ABI's calls, and so by all its copies.
class Spline : public Shared<SplinelaySpline, splinelay_spline_free> {
public:
    using Shared::Shared;
    static Spline create(const World &world, Status &status);

    // `cancel` may be null.
    Layout rebuild(const SplinelayCancel *cancel, Status &status) const;
};

// One material's triangles in one LOD. An attribute that the mesh lacks is empty.
struct Primitive : SplinelayPrimitive {
    std::vector<uint32_t> indices;
    // 3, 3, 4, 4 and 2 floats a vertex. Positions count from the chunk's origin.
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> tangents;
    std::vector<float> colors;
    std::vector<float> uv_sets[4];
    // 4 floats a vertex each: the custom data of its piece, and then zeros.
    std::vector<float> custom_data[2];
};

struct Chunk : SplinelayChunk {
    std::vector<Primitive> primitives;
    // What it collides as, and what stops rays, relative to its origin. Each is empty unless Slabs asks for it.
    Hulls slabs;
    Hulls sight_slabs;
};

// Which convex slabs come with each chunk's triangles. `against` is not read.
struct Slabs : HullsDef {
    bool for_collision = false;
    bool for_sight = false;

    bool operator==(const Slabs &other) const;
};

class Geometry : public Shared<SplinelayGeometry, splinelay_geometry_free> {
public:
    using Shared::Shared;
    // `previous` may be empty, and `cancel` null.
    static Geometry create(const World &world, const Layout &layout, SplinelayContents contents,
                           const Geometry &previous, const SplinelayCancel *cancel, Status &status);

    // What write() gives each chunk besides its triangles.
    Slabs slabs;

    uint32_t chunk_count() const { return splinelay_geometry_chunk_count(get()); }
    // One for each layer whose bent pieces miss its tolerance.
    std::vector<Warning> warnings() const;
    // A chunk and its primitives, with their buffers left empty.
    Chunk describe(uint32_t chunk_index) const;
    // Fills the buffers of described chunks, each given with its index, in one parallel call.
    Status write(const std::vector<std::pair<uint32_t, Chunk *>> &chunks, const SplinelayCancel *cancel) const;
};

} // namespace splinelay::host
