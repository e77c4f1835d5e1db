// Decides where in one instanced component each instance of some runs sits.
#pragma once

#include "delta.h"

#include <unordered_map>

namespace splinelay::host {

SplinelayTransform transform_of(const SplinelayVec3 &origin, const SplinelayInstance &instance);

// A piece keeps its index while it lasts. New pieces fill the holes that others left, and the last instances fill
// the rest, so the component only ever shrinks at its tail and an edit moves no more instances than it removed.
class Batch final : public Instances {
public:
    // Null removes the run. Call settle() after the last.
    void set_run(uint64_t run_id, const RunState *run);
    // Closes the holes, and lists in `changed` what differs from the settle() before.
    void settle();

    uint32_t count() const override { return static_cast<uint32_t>(cells_.size()); }
    SplinelayTransform transform(uint32_t index) const override { return cells_[index].piece.transform; }
    const CustomData &custom_data(uint32_t index) const override { return cells_[index].piece.custom_data; }

    // A hash of the instances in any order, so that a saved component is left alone however it was edited.
    uint64_t content() const;
    // Hashes of the instances in their order: now, and before the changes that are listed.
    uint64_t order() const { return order_; }
    uint64_t previous_order() const { return previous_order_; }

private:
    struct Member {
        uint32_t ordinal;
        uint32_t index;
    };
    struct Placed {
        SplinelayTransform transform;
        CustomData custom_data;
    };
    struct Cell {
        Placed piece;
        // Null in a hole.
        Member *member;
        // Of the piece that the last settle() left at this index; zero if none.
        uint64_t hash;
    };

    void vacate(uint32_t index);
    void set_hash(uint32_t index, uint64_t hash);

    // In order of ordinal.
    std::unordered_map<uint64_t, std::vector<Member>> runs_;
    std::vector<Cell> cells_;
    std::vector<Cell> arrivals_;
    std::vector<uint32_t> holes_;
    std::vector<uint32_t> written_;
    // Sums, so that they can follow an edit at the edit's cost.
    uint64_t content_sum_ = 0;
    uint64_t order_sum_ = 0;
    uint64_t order_ = 0;
    uint64_t previous_order_ = 0;
};

} // namespace splinelay::host
