// Engines' splines have no point ids. This gives them out, and keeps them as points move, come and go.
#pragma once

#include "splinelay/host/settings.h"

#include <deque>

namespace splinelay::host {

// What an engine saves with its actor.
struct SavedPointIds {
    // One for each point, in order. A new spline's are 1, 2, 3 and so on.
    std::vector<uint64_t> ids;
    // Where those points were. Without them, the next points take the ids in order.
    std::vector<SplinelayVec3> positions;
    // Above every id given so far, so that a deleted point's id never passes to another.
    uint64_t next_id = 1;
};

class PointIds {
public:
    // Sets each point's id by matching the list to the last one.
    void assign(std::vector<Point> &points);
    // Does the same for points that replace `removed` of the last list from `first` on, and looks at no others.
    // It needs is_assigned(), and a range that lies within that list.
    void assign(size_t first, size_t removed, std::vector<Point> &points);
    // Whether saved() describes the last list of points. After restore() it does not, until a whole list is assigned.
    bool is_assigned() const { return is_assigned_; }

    const SavedPointIds &saved() const { return last_; }
    // Ids that are zero or repeated are replaced at the next assign().
    void restore(SavedPointIds saved);

private:
    struct Deleted {
        SplinelayVec3 position;
        uint64_t id;
    };

    void match(size_t first, size_t removed, Point *points, size_t count);
    uint64_t revive_or_make_id(const SplinelayVec3 &position);

    SavedPointIds last_;
    // A point that comes back to the same place, as by an undo, gets its id again.
    std::deque<Deleted> deleted_;
    bool is_assigned_ = false;
};

} // namespace splinelay::host
