// What an engine supplies. The spline actor decides everything, and the engine only translates.
#pragma once

#include "splinelay/host/objects.h"

#include <array>
#include <functional>
#include <tuple>

namespace splinelay::host {

// The engine's name for one of its components or nodes. Zero is none.
using Component = uint64_t;

enum class Kind : uint8_t { instances, spline_mesh, chunk, actor };

// Says what a component shows. It is the same after a reload, so it can give a stable name.
struct Key {
    Kind kind = Kind::instances;
    // The id of the group, run or chunk; for a spline mesh or an actor, that of its layer or row, also round a corner.
    uint64_t owner = 0;
    // For a spline mesh or an actor.
    uint64_t section = 0;
    uint32_t ordinal = 0;
    SplinelayRole role = SPLINELAY_ROLE_ORDINARY;

    auto fields() const { return std::tie(kind, owner, section, ordinal, role); }
    bool operator<(const Key &other) const { return fields() < other.fields(); }
    bool operator==(const Key &other) const { return fields() == other.fields(); }
};

// The key of the component that shows a segment or an actor, given by its place in a run of the layout.
Key key_of(const Layout &layout, const SplinelayGroup &group, const SplinelayRun &run, uint32_t index);

// A component's key, and hashes of what it was last given. Kept with the component, it tells after an undo, a copy
// or a load whether the component is still right.
struct Label {
    Key key;
    // Of what is fixed at creation.
    uint64_t mould = 0;
    uint64_t style = 0;
    uint64_t content = 0;
    // Of the order of its instances, which depends on the edits that led here.
    uint64_t order = 0;

    // For saving, as one word of ASCII.
    std::string to_text() const;
    // Nothing if to_text() did not write it.
    static std::optional<Label> from_text(const std::string &text);
};

// How a component looks and collides. The fields are those of SplinelayGroup.
struct Style {
    // The mesh's handle or the actor's class; zero for a chunk.
    SplinelayHandle asset = 0;
    SplinelayHandle user_handle = 0;
    double cull_distance = 0;
    SplinelayCollision collision = SPLINELAY_COLLISION_NONE;
    SplinelayCollider collider = SPLINELAY_COLLIDER_HULLS;
    SplinelayResponse response = SPLINELAY_RESPONSE_PROFILE;
    bool receive_decals = true;
    bool cast_shadows = true;
    bool mirrored = false;
    bool is_far = false;
    // How many floats of each piece's CustomData are in use; zero for a chunk, whose primitives say it.
    uint32_t custom_data_count = 0;
    // An actor's own, for varying its parts.
    uint32_t seed = 0;
    // Whether it lies along the spline, lies round a road's corners, or is a junction's surface.
    SplinelayPart part = SPLINELAY_PART_OWN;
    // It is a chunk of a loft or of a fill.
    bool is_loft = false;
    // These two are those of SplinelayChunk.
    bool visible = true;
    int32_t draw_order = 0;
    // One for each slot of the mesh, or for each primitive of the chunk.
    std::vector<SplinelayHandle> materials;
};

// How a component shows a chunk, such as one that bake_merged() gave.
Style style_of(const Chunk &chunk);

// A piece's floats for the engine's materials. Those past the style's custom_data_count are zero.
using CustomData = std::array<float, 8>;

struct IndexRange {
    uint32_t first = 0;
    uint32_t count = 0;
};

// All that an instanced component must hold. Cut the component's tail down to count(), then write `changed`.
// It reads from the layout, and lasts only for the call that it is given to.
class Instances {
public:
    // Ascending and apart. They cover every index that the component does not have yet.
    std::vector<IndexRange> changed;
    // With Batching::per_run, a place near the instances, for engines whose transforms are floats. Otherwise zero.
    SplinelayVec3 origin{};

    virtual uint32_t count() const = 0;
    // Of any instance, changed or not. Local to the spline, not to the origin.
    virtual SplinelayTransform transform(uint32_t index) const = 0;
    virtual const CustomData &custom_data(uint32_t index) const = 0;

protected:
    ~Instances() = default;
};

// Rays that go straight down, in the world, and room for their answers, which come as misses.
struct Rays {
    // SPLINELAY_GROUND_ON_TERRAIN, SPLINELAY_GROUND_ON_PROPS or both.
    SplinelayGroundOn on = 0;
    // That of the layer's ground.
    uint32_t mask = 0;
    const SplinelayGroundRay *rays = nullptr;
    SplinelayGroundHit *hits = nullptr;
    uint32_t count = 0;
};

using Tracer = std::function<void(const Rays &)>;

struct FoundComponent {
    Component component = 0;
    Label label;
};

// Every call comes from the thread that calls the spline actor, and must not call back into it.
// In one rebuild a component gets, in this order and only where needed: create, set_style, its kind's setter, finish.
// A component may be reused for another key of its kind, unless it is an actor.
class Engine {
public:
    virtual ~Engine() = default;

    // A component keeps its style's user_handle, custom_data_count, part and is_loft, and an actor its class and seed:
    // a change of those makes a new one. Zero leaves this one out.
    virtual Component create(const Key &key, const Style &style) = 0;
    virtual void destroy(Component component) = 0;

    virtual void set_style(Component component, Kind kind, const Style &style) = 0;
    virtual void set_instances(Component component, const Style &style, const Instances &instances) = 0;
    // Replaces all its triangles and slabs. Take their materials from the style.
    virtual void set_chunk(Component component, const Style &style, const Chunk &chunk) = 0;
    // The spline actor calls this in place of set_chunk. An engine that shows the chunk in a later frame may keep it.
    virtual void take_chunk(Component component, const Style &style, Chunk &&chunk) {
        set_chunk(component, style, chunk);
    }
    virtual void set_actor(Component component, const Style &style, const SplinelayTransform &transform) = 0;
    // Never called with Curves::chunks. If it is not overridden, the first call finds that out: its component is
    // destroyed, and all segments become chunks from then on.
    virtual void set_segment(Component /*component*/, const Style & /*style*/, const SplinelaySegment & /*segment*/,
                             const CustomData & /*custom_data*/) {
        lacks_set_segment_ = true;
    }
    // Ends a component's changes. Keep the label with it, to be saved, copied and restored whenever it is.
    virtual void finish(Component component, const Label &label) = 0;

    // Asked before a component is changed or destroyed.
    virtual bool exists(Component component) = 0;
    // This actor's components that have a label. No others are ever touched.
    virtual std::vector<FoundComponent> list() = 0;

    // Finds each ray's first hit on the engine's own terrain or props, and never on what any spline actor made.
    // It is asked only while the actor is in a Level; for a background rebuild, from within poll().
    // If it is not overridden, every ray misses, and the actor's warning about those rays says why.
    virtual void trace(const Rays & /*rays*/) { lacks_trace_ = true; }

    // Runs the job once, on another thread. It may outlive the actor, and does not call the engine. It may wait for
    // poll() to trace its rays, so never wait for it while the actor lives, nor run it on the engine's own workers.
    virtual void start_job(const std::function<void()> &job) { job(); }

    // Each says whether a call has reached that method's default, which does none of the work.
    bool lacks_set_segment() const { return lacks_set_segment_; }
    bool lacks_trace() const { return lacks_trace_; }

private:
    bool lacks_set_segment_ = false;
    bool lacks_trace_ = false;
};

} // namespace splinelay::host
