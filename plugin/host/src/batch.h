// Decides where in one instanced component each instance of some runs sits. It copies no instance: it keeps an index
// for each, and reads the instances from the layout.
#pragma once

#include "delta.h"

#include <mutex>

namespace splinelay::host {

inline SplinelayTransform transform_of(const SplinelayVec3 &origin, const SplinelayInstance &instance) {
    const auto &[x, y, z] = instance.position;
    return {{origin.x + x, origin.y + y, origin.z + z},
            {instance.rotation[0], instance.rotation[1], instance.rotation[2], instance.rotation[3]},
            {instance.scale[0], instance.scale[1], instance.scale[2]}};
}

// Sums of the hashes of some instances. Being sums, they follow an edit at the edit's cost.
struct InstanceSums {
    // This does not depend on the instances' indices.
    uint64_t content = 0;
    // This weighs each hash by its instance's index.
    uint64_t order = 0;

    void add(uint64_t hash, uint32_t index) {
        content += hash;
        order += hash * (uint64_t{2} * index + 1);
    }
    void remove(uint64_t hash, uint32_t index) { add(0 - hash, index); }
    void add(const InstanceSums &other) {
        content += other.content;
        order += other.order;
    }
    void remove(const InstanceSums &other) { add(InstanceSums{0 - other.content, 0 - other.order}); }
};

// A run, and what its batch knows about it. It must stay at one address while it is in a batch.
struct BatchedRun {
    RunState state;
    // Its place in the batch's list of runs.
    uint32_t slot = 0;
    InstanceSums sums;
    // Each piece's index in the component.
    bulk::PagedList<uint32_t> indices;
};

// A piece keeps its index while it lasts. New pieces fill the holes that others left, and the last instances fill
// the rest, so the component only ever shrinks at its tail and an edit moves no more instances than it removed.
class Batch {
public:
    class View;

    // Each run takes at most one of these three calls before settle(), and its old layout must still be alive.
    void add(BatchedRun &run);
    void replace(BatchedRun &run, const RunState &next);
    void remove(BatchedRun &run);
    // Closes the holes, and lists what differs from the settle() before. A new origin changes every instance.
    void settle(const SplinelayVec3 &origin);

    uint32_t count() const { return static_cast<uint32_t>(seats_.size()); }
    // A hash of the instances in any order, so that a saved component is left alone however it was edited.
    uint64_t content() const;
    // A hash of the instances in their order.
    uint64_t order() const { return order_; }

private:
    // Says which piece of which run has an index.
    struct Seat {
        uint32_t slot;
        uint32_t piece;
    };
    // Neighbouring pieces of one run that have no index yet.
    struct Arrival {
        BatchedRun *run;
        uint32_t first;
        uint32_t end;
    };
    struct Hole {
        uint32_t index;
        // The hash of the piece that the component still has there.
        uint64_t hash;
    };

    void vacate(const RunState &run, uint32_t piece, uint32_t index);
    void fill(const Hole &hole, BatchedRun &run, uint32_t piece);
    void append(const Arrival &arrival);
    void note_change(uint32_t first, uint32_t length);
    void tidy_changes();

    bulk::PagedList<Seat> seats_;
    bulk::PagedList<BatchedRun *> runs_;
    std::vector<uint32_t> free_slots_;
    InstanceSums sums_;
    SplinelayVec3 origin_{};
    uint64_t order_ = 0;
    // The order before the changes that are listed.
    uint64_t previous_order_ = 0;
    std::vector<IndexRange> changed_;

    // These are empty after settle().
    std::vector<Arrival> arrivals_;
    std::vector<Hole> holes_;
    std::vector<IndexRange> written_;
};

// What an engine reads of a batch, during one call.
class Batch::View final : public Instances {
public:
    // `shown_order` is the order() that the component was last given, or zero. Unless the batch's changes start from
    // that, every instance counts as changed.
    View(const Batch &batch, uint64_t shown_order, bool has_custom_data);

    uint32_t count() const override { return batch_.count(); }
    SplinelayTransform transform(uint32_t index) const override;
    const CustomData &custom_data(uint32_t index) const override;

private:
    // A layout packs only the floats that are in use, and an engine may hold several references to all eight. So they
    // are unpacked a page at a time, when it first asks.
    struct CustomPage {
        std::once_flag is_filled;
        bulk::ShortList<CustomData> values;
    };

    const Batch &batch_;
    mutable std::vector<CustomPage> custom_pages_;
};

} // namespace splinelay::host
