#include "stage.h"

namespace splinelay::host::test {
namespace {

using Ids = std::vector<uint64_t>;

Ids ids_for(PointIds &matcher, const std::vector<double> &xs) {
    std::vector<Point> points(xs.size());
    for (size_t i = 0; i < xs.size(); ++i) {
        points[i] = point_at(xs[i]);
    }
    matcher.assign(points);
    return matcher.saved().ids;
}

} // namespace

TEST_CASE("points keep their ids") {
    const std::vector<std::pair<std::vector<double>, Ids>> edits = {
        {{0, 10, 25, 30}, {1, 2, 3, 4}},        // one moves
        {{10, 20, 30, 40}, {2, 3, 4, 5}},       // the first goes and one is appended
        {{3, 13, 23, 33}, {1, 2, 3, 4}},        // all move
        {{0, 5, 10, 20, 30}, {1, 5, 2, 3, 4}},  // one is inserted
        {{0, 10, 10, 20, 30}, {1, 2, 5, 3, 4}}, // one is duplicated in place
        {{0, 30}, {1, 4}},                      // two go
        {{0, 21, 30}, {1, 3, 4}},               // one goes and its neighbour moves
        {{0, 4, 11, 20, 30}, {1, 5, 2, 3, 4}},  // one is inserted and its neighbour moves
        {{30, 20, 10, 0}, {4, 3, 2, 1}},        // the spline is reversed
        {{0, NAN, 20, 30}, {1, 2, 3, 4}},
        {{}, {}},
    };
    for (const auto &edit : edits) {
        PointIds matcher;
        CHECK(ids_for(matcher, {0, 10, 20, 30}) == Ids{1, 2, 3, 4});
        CHECK(ids_for(matcher, edit.first) == edit.second);
    }
}

TEST_CASE("a deleted point's id goes to no other point, but returns with it") {
    PointIds matcher;
    ids_for(matcher, {0, 10, 20});
    ids_for(matcher, {0, 10});
    CHECK(ids_for(matcher, {0, 10, 30}) == Ids{1, 2, 4});
    CHECK(ids_for(matcher, {0, 10, 20, 30}) == Ids{1, 2, 3, 4});
}

TEST_CASE("ids can be restored without positions, and damaged ones are replaced") {
    PointIds matcher;
    matcher.restore({{9, 4, 6}, {}, 12});
    CHECK(ids_for(matcher, {0, 10, 20, 30}) == Ids{9, 4, 6, 12});
    matcher.restore({{5, 5, 0, UINT64_MAX}, {}, 0});
    CHECK(ids_for(matcher, {0, 10, 20, 30}) == Ids{5, 6, 7, 8});
}

TEST_CASE("a list too long to weigh is matched in order") {
    std::vector<double> xs(3000);
    for (size_t i = 0; i < xs.size(); ++i) {
        xs[i] = static_cast<double>(i);
    }
    PointIds matcher;
    ids_for(matcher, xs);
    CHECK(ids_for(matcher, std::vector<double>(1500, 0.5)).back() == 1500);
}

} // namespace splinelay::host::test
