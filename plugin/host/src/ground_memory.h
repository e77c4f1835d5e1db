// Remembers what the ground answered, so that ground which is not loaded, as in a cook or a streamed world, lifts
// nothing. An engine cannot tell that from ground which was deleted, so both keep their last answers.
#pragma once

#include "bulk.h"
#include "splinelay/host/engine.h"

#include <mutex>
#include <set>

namespace splinelay::host {

// What it means that a ray misses.
enum class Miss : uint8_t {
    // Its ground may only be unloaded.
    doubtful,
    // There is nothing to hit, so an earlier hit is forgotten.
    certain,
};

// One thread at a time answers rays. Any other may call the rest meanwhile.
class GroundMemory {
public:
    explicit GroundMemory(const WorldDef &def);

    // Traces the rays, and gives the remembered hit to each that has lost its ground. A new ray that misses beside lost
    // ground has no answer: it is marked as not loaded, and the result is false.
    bool answer(const Rays &rays, const Tracer &trace, Miss miss = Miss::doubtful);
    // Answers from memory alone.
    void recall(const Rays &rays);

    // Between these two calls, ask for every ray that is still in use. The second forgets the others.
    void start_census();
    void end_census();
    // Whether edits have left enough unused rays behind to be worth a census.
    bool needs_census() const;

    // Gives a box of the world round the rays of each cell.
    std::vector<SplinelayBounds> areas() const;

    bool is_empty() const;
    bool has_lost_ground() const;
    // Says that the rays cover an area, so that there may be far too many to save or to count after each edit.
    void set_covers_area(bool covers_area);
    // One word of ASCII, with a record for each ray. A large area has only one hit for each cell: that answers no other
    // ray, but it tells whether a miss there is ground that is not loaded.
    std::string to_text() const;
    // The hits that it reads are not traced again until doubt(). Text that to_text() did not write gives no rays.
    void restore(const std::string &text);
    void doubt();

private:
    // A square of the ground, for rays that look for the same surfaces: `on`, `mask` and the square's two indices.
    using Cell = std::tuple<SplinelayGroundOn, uint32_t, double, double>;
    // A cell, and the hash of a ray in it.
    using Address = std::pair<Cell, uint64_t>;

    struct Answer {
        SplinelayGroundRay ray{};
        SplinelayGroundHit hit{};
        bool is_in_use = true;
        // It hit once, and missed when it was last traced.
        bool is_lost = false;
        // It is a hit that came from a save.
        bool is_saved = false;
    };

    Address address_of(SplinelayGroundOn on, uint32_t mask, const SplinelayGroundRay &ray) const;
    // A ray of the cell that once hit, and by preference one that is lost. Null if there is none.
    const Answer *witness_in(const Cell &cell) const;
    // Includes each of `missed` that is in or beside a cell whose ground has gone.
    std::set<Cell> find_cells_near_loss(const Rays &rays, const std::set<Cell> &missed, const Tracer &trace) const;
    bool is_large_area() const;
    void forget(const Address &address);
    // False if the ray has no answer.
    bool reconcile(const Address &address, const SplinelayGroundRay &ray, SplinelayGroundHit &hit, bool is_near_loss);

    const double centimetres_per_unit_;
    // 0 for X, 1 for Y or 2 for Z.
    const uint32_t up_axis_;

    // Never held while the engine traces.
    mutable std::mutex mutex_;
    bulk::Map<Address, Answer> answers_;
    // How many answers the last census left.
    size_t census_count_ = 0;
    size_t lost_count_ = 0;
    // Nothing has said that the ground changed since the save was restored.
    bool is_save_trusted_ = false;
    bool covers_area_ = false;
};

// The error of a rebuild that had rays without an answer.
Status missing_ground();

} // namespace splinelay::host
