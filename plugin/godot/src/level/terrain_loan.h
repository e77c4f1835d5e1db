// The one terrain that a level's splines shape: who lent it, and which of its tiles that lender has yet to show.
#pragma once

#include "gd/class.h"
#include "splinelay/host/level.h"

#include <map>

namespace splinelay::godot {

/// No more samples than this are lent, or shaped in one call, since Godot aborts when memory runs out.
constexpr size_t most_terrain_samples = size_t{8193} * 8193;

class TerrainLoan {
public:
    /// Says what is wrong, if anything is.
    using Problem = std::optional<std::string>;

    explicit TerrainLoan(const host::Level &level) : level_(level) {}

    /// A lender may replace its own terrain, but not that of another which still exists.
    Problem lend(const gd::Variant &lender, const host::TerrainGrid &grid, std::vector<float> heights);
    /// Returns false, and does nothing, unless the terrain is this lender's.
    bool take_back(const gd::Variant &lender);
    /// Gives null if nothing is lent, or the lender has been freed.
    gd::Variant lender() const { return gd::Variant::from_object_id(lender_id_); }
    const host::Level &level() const { return level_; }

    /// Collects what the library has made dirty, and says whether that or a change of paints is news to the lender.
    bool gather_news();
    std::vector<host::TerrainWindow> take_dirty_tiles();

private:
    bool gather_dirty_tiles();

    const host::Level &level_;
    uint64_t lender_id_ = 0;
    /// The keys are the row and the column of each tile's first sample.
    std::map<std::pair<uint32_t, uint32_t>, host::TerrainWindow> dirty_;
    std::vector<std::string> announced_paints_;
};

} // namespace splinelay::godot
