#include "splinelay/host/point_ids.h"

#include "sent_input.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <unordered_set>

namespace splinelay::host {
namespace {

constexpr size_t unmatched = SIZE_MAX;
constexpr size_t most_deleted_points = 1024;
// Past this many pairs, moved points are matched in order instead of by distance.
constexpr size_t most_pairs_to_weigh = 1 << 20;
// Higher saved ids are taken for damage, so that counting on from them cannot wrap.
constexpr uint64_t highest_id = INT64_MAX;
// A scene's points have ids that are hashes of their positions. New ids count on from the others, far below those.
constexpr uint64_t lowest_hashed_id = uint64_t{1} << 53;

uint64_t next_after(uint64_t next_id, uint64_t id) {
    return id < lowest_hashed_id ? std::max(next_id, id + 1) : next_id;
}

using Positions = std::vector<SplinelayVec3>;
using PositionBits = std::array<uint64_t, 3>;

// Bits can be ordered and compared even if a coordinate is NaN.
PositionBits bits_of(const SplinelayVec3 &position) {
    PositionBits bits{};
    std::memcpy(bits.data(), &position, sizeof position);
    return bits;
}

// Pairs each of the `few` with one of the `many`, in order, for the least sum of distances.
std::vector<size_t> align(const SplinelayVec3 *few, size_t few_count, const SplinelayVec3 *many, size_t many_count) {
    const size_t choices = many_count - few_count + 1;
    std::vector<size_t> partners(few_count);
    // cost[i][s]: the best for the first i + 1 of the few, with at most s of the many skipped.
    std::vector<double> cost(few_count * choices <= most_pairs_to_weigh ? few_count * choices : 0);
    for (size_t cell = 0; cell < cost.size(); ++cell) {
        const size_t i = cell / choices;
        const size_t skipped = cell % choices;
        const SplinelayVec3 &a = few[i];
        const SplinelayVec3 &b = many[i + skipped];
        const double paired = std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) + (i > 0 ? cost[cell - choices] : 0);
        cost[cell] = skipped > 0 ? std::min(cost[cell - 1], paired) : paired;
    }
    size_t skipped = cost.empty() ? 0 : choices - 1;
    for (size_t i = few_count; i-- > 0;) {
        while (skipped > 0 && cost[i * choices + skipped - 1] <= cost[i * choices + skipped]) {
            --skipped;
        }
        partners[i] = i + skipped;
    }
    return partners;
}

// Finds which old point each new one was.
class Matching {
public:
    Matching(const Positions &before, const Positions &after)
        : old_of(after.size(), unmatched), taken(before.size()), before_(before), after_(after) {
        match_unmoved();
        match_moved();
    }

    std::vector<size_t> old_of;
    std::vector<bool> taken;

private:
    void pair(size_t old_index, size_t new_index) {
        old_of[new_index] = old_index;
        taken[old_index] = true;
    }

    // The common head and tail come first: they are most of any edit, and settle points that share a place.
    void match_unmoved() {
        size_t first = 0;
        size_t old_end = before_.size();
        size_t new_end = after_.size();
        for (; first < old_end && first < new_end && bits_of(before_[first]) == bits_of(after_[first]); ++first) {
            pair(first, first);
        }
        while (first < old_end && first < new_end && bits_of(before_[old_end - 1]) == bits_of(after_[new_end - 1])) {
            pair(--old_end, --new_end);
        }
        std::multimap<PositionBits, size_t> places;
        for (size_t i = first; i < old_end; ++i) {
            places.emplace(bits_of(before_[i]), i);
        }
        for (size_t i = first; i < new_end; ++i) {
            const auto place = places.lower_bound(bits_of(after_[i]));
            if (place != places.end() && place->first == bits_of(after_[i])) {
                pair(place->second, i);
                places.erase(place);
            }
        }
    }

    // Each stretch of unmatched new points takes from the unmatched old ones that follow the same neighbour.
    void match_moved() {
        for (size_t first = 0; first < after_.size(); ++first) {
            if (old_of[first] != unmatched) {
                continue;
            }
            const size_t old_first = first > 0 ? old_of[first - 1] + 1 : 0;
            size_t end = first;
            size_t old_end = old_first;
            while (end < after_.size() && old_of[end] == unmatched) {
                ++end;
            }
            while (old_end < before_.size() && !taken[old_end]) {
                ++old_end;
            }
            match_stretch(old_first, old_end - old_first, first, end - first);
            first = end;
        }
    }

    void match_stretch(size_t old_first, size_t old_count, size_t new_first, size_t new_count) {
        const SplinelayVec3 *olds = before_.data() + old_first;
        const SplinelayVec3 *news = after_.data() + new_first;
        const bool grew = old_count < new_count;
        const auto partners = grew ? align(olds, old_count, news, new_count) : align(news, new_count, olds, old_count);
        for (size_t i = 0; i < partners.size(); ++i) {
            pair(old_first + (grew ? i : partners[i]), new_first + (grew ? partners[i] : i));
        }
    }

    const Positions &before_;
    const Positions &after_;
};

} // namespace

void PointIds::assign(std::vector<Point> &points) {
    if (last_.positions.size() != last_.ids.size()) {
        last_.ids.resize(points.size());
        last_.positions.resize(points.size());
        std::transform(points.begin(), points.end(), last_.positions.begin(),
                       [](const Point &point) { return point.position; });
    }
    // The common head and tail keep their ids without being matched, unless those were restored and may be damaged.
    const auto keep_id = [&](size_t old_index, size_t index) {
        points[index].id = last_.ids[old_index];
        return is_assigned_ && bits_of(points[index].position) == bits_of(last_.positions[old_index]);
    };
    size_t first = 0;
    size_t old_end = last_.ids.size();
    size_t end = points.size();
    while (first < old_end && first < end && keep_id(first, first)) {
        ++first;
    }
    while (first < old_end && first < end && keep_id(old_end - 1, end - 1)) {
        --old_end;
        --end;
    }
    match(first, old_end - first, points.data() + first, end - first);
    is_assigned_ = true;
}

void PointIds::assign(size_t first, size_t removed, std::vector<Point> &points) {
    match(first, removed, points.data(), points.size());
}

void PointIds::match(size_t first, size_t removed, Point *points, size_t count) {
    const Positions before(last_.positions.data() + first, last_.positions.data() + first + removed);
    const uint64_t *old_ids = last_.ids.data() + first;
    Positions after(count);
    std::transform(points, points + count, after.begin(), [](const Point &point) { return point.position; });

    const Matching matching(before, after);
    std::vector<uint64_t> ids(count);
    for (size_t i = 0; i < count; ++i) {
        const uint64_t kept = matching.old_of[i] != unmatched ? old_ids[matching.old_of[i]] : 0;
        ids[i] = points[i].id = kept != 0 ? kept : revive_or_make_id(after[i]);
    }
    for (size_t i = 0; i < removed; ++i) {
        if (!matching.taken[i] && old_ids[i] != 0) {
            deleted_.push_front({before[i], old_ids[i]});
        }
    }
    deleted_.resize(std::min(deleted_.size(), most_deleted_points));
    splice_into(last_.ids, first, removed, ids);
    splice_into(last_.positions, first, removed, after);
}

void PointIds::restore(SavedPointIds saved) {
    last_ = std::move(saved);
    is_assigned_ = false;
    last_.next_id = last_.next_id > highest_id ? 1 : std::max<uint64_t>(last_.next_id, 1);
    std::unordered_set<uint64_t> seen;
    for (uint64_t &id : last_.ids) {
        if (id == UINT64_MAX || !seen.insert(id).second) {
            id = 0;
        }
        last_.next_id = next_after(last_.next_id, id);
    }
    const auto is_back = [&seen](const Deleted &deleted) { return seen.count(deleted.id) != 0; };
    deleted_.erase(std::remove_if(deleted_.begin(), deleted_.end(), is_back), deleted_.end());
    for (const Deleted &deleted : deleted_) {
        last_.next_id = next_after(last_.next_id, deleted.id);
    }
}

uint64_t PointIds::revive_or_make_id(const SplinelayVec3 &position) {
    const auto found = std::find_if(deleted_.begin(), deleted_.end(), [&](const Deleted &deleted) {
        return bits_of(deleted.position) == bits_of(position);
    });
    if (found == deleted_.end()) {
        return last_.next_id++;
    }
    const uint64_t id = found->id;
    deleted_.erase(found);
    return id;
}

} // namespace splinelay::host
