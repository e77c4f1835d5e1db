#include "source_ids.h"

#include <set>

namespace splinelay::host {
namespace {

// As in the library, a zero becomes its place in the list counted from 1, or the next number that is free.
template <typename Item> std::vector<uint64_t> settled_ids(const std::vector<Item> &items) {
    std::vector<uint64_t> ids;
    ids.reserve(items.size());
    for (const Item &item : items) {
        ids.push_back(item.id);
    }
    std::set<uint64_t> taken(ids.begin(), ids.end());
    for (size_t place = 0; place < ids.size(); ++place) {
        for (uint64_t id = place + 1; ids[place] == 0; ++id) {
            ids[place] = taken.insert(id).second ? id : 0;
        }
    }
    return ids;
}

} // namespace

SourceIds::SourceIds(const Input &input)
    : layers(settled_ids(input.layers)), actor_rows(settled_ids(input.actor_rows)) {}

uint64_t Layout::source_id_of(const SplinelayGroup &group) const {
    if (group.part == SPLINELAY_PART_OWN || !source_ids_) {
        return group.source_id;
    }
    const bool is_row = group.source == SPLINELAY_SOURCE_ACTOR_ROW;
    const std::vector<uint64_t> &ids = is_row ? source_ids_->actor_rows : source_ids_->layers;
    return group.source_index < ids.size() ? ids[group.source_index] : group.source_id;
}

} // namespace splinelay::host
