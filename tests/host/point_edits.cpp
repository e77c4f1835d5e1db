// Edits of a range of points, in place of a whole input.
#include "stage.h"

#include <random>
#include <set>
#include <utility>

namespace splinelay::host::test {
namespace {

struct EditedStreet : Stage {
    EditedStreet() {
        add_street(8);
        rebuild();
    }

    void splice_input(size_t first, size_t removed, const std::vector<Point> &points) {
        const auto at = input.points.begin() + static_cast<ptrdiff_t>(first);
        input.points.insert(input.points.erase(at, at + static_cast<ptrdiff_t>(removed)), points.begin(), points.end());
    }

    Status edit(size_t first, size_t removed, const std::vector<Point> &points) {
        splice_input(first, removed, points);
        engine.calls = {};
        return actor->edit_points(first, removed, points);
    }

    const std::vector<uint64_t> &ids() const { return actor->point_ids().saved().ids; }
};

} // namespace

TEST_CASE_FIXTURE(EditedStreet, "a range edit keeps ids and takes calls as a whole input does") {
    EditedStreet whole;
    const Point third = input.points[2];
    const std::tuple<size_t, size_t, std::vector<Point>, std::vector<uint64_t>> edits[] = {
        {3, 1, {point_at(6100, 900)}, {1, 2, 3, 4, 5, 6, 7, 8}},
        {1, 0, {point_at(1000, 500)}, {1, 9, 2, 3, 4, 5, 6, 7, 8}},
        {3, 1, {}, {1, 9, 2, 4, 5, 6, 7, 8}},
        {3, 0, {third}, {1, 9, 2, 3, 4, 5, 6, 7, 8}},
        {7, 2, {point_at(13900, 100)}, {1, 9, 2, 3, 4, 5, 6, 8}},
        {8, 0, {point_at(17000)}, {1, 9, 2, 3, 4, 5, 6, 8, 10}},
    };
    for (const auto &[first, removed, points, expected_ids] : edits) {
        REQUIRE(edit(first, removed, points).ok());
        whole.input.points = input.points;
        CHECK(engine.calls.total() == whole.rebuild().total());
        CHECK(ids() == expected_ids);
        CHECK(whole.ids() == expected_ids);
        CHECK(shows_fresh_build());
    }
}

TEST_CASE_FIXTURE(EditedStreet, "a range that is not there is refused, and changes nothing") {
    engine.calls = {};
    CHECK(std::string(actor->edit_points(9, 0, {}).message) == "first: expected at most 8, found 9");
    CHECK(std::string(actor->request_edit(6, 3, {}).message) == "removed: expected at most 2, found 3");
    CHECK(std::string(actor->edit_points(1, SIZE_MAX, {}).field) == "removed");
    CHECK((engine.calls.total() == 0 && ids().size() == 8));

    SUBCASE("after a load") {
        reload();
    }
    SUBCASE("after a clear") {
        actor->clear();
    }
    SUBCASE("after its ids are restored") {
        actor->point_ids().restore(SavedPointIds(actor->point_ids().saved()));
    }
    CHECK(std::string(actor->edit_points(0, 1, {point_at(5)}).field) == "points");
    rebuild();
    CHECK(edit(0, 1, {point_at(5)}).ok());
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(EditedStreet, "a bad point is named by its place in the whole list, and the next edit mends it") {
    const Picture good = engine.picture();
    CHECK(std::string(edit(5, 1, {point_at(NAN)}).field).rfind("points[5]", 0) == 0);
    CHECK(!edit(1, 1, {point_at(2100, 700)}).ok());
    CHECK((engine.picture() == good));
    CHECK(edit(5, 1, {point_at(10000, 300)}).ok());
    CHECK(shows_fresh_build());
}

TEST_CASE("random range edits, among requests that wait or are dropped, end where a fresh build does") {
    for (uint32_t seed = 0; seed < 6; ++seed) {
        EditedStreet street;
        std::vector<std::function<void()>> jobs;
        street.engine.on_job = [&](const std::function<void()> &job) { jobs.push_back(job); };
        street.input.batching = static_cast<Batching>(seed % 2);
        street.input.layers[0].custom_data.resize(seed % 3);
        street.input.layers[0].ground.emplace();
        street.rebuild();
        std::mt19937 random(seed);
        for (int step = 0; step < 40; ++step) {
            CAPTURE(seed);
            CAPTURE(step);
            const size_t count = street.input.points.size();
            const size_t first = random() % (count + 1);
            const size_t removed = random() % (std::min<size_t>(count - first, 2) + 1);
            std::vector<Point> points(random() % 3);
            for (Point &point : points) {
                point = point_at(static_cast<double>(2000 * first + random() % 2000), random() % 1500);
            }
            switch (random() % 6) {
            case 0: {
                Input other = street.input;
                other.points = wavy_points(3, 900);
                Status status;
                REQUIRE(street.actor->lay_out(other, status));
                break;
            }
            case 1:
                street.input.layers[0].spacing = random() % 100;
                street.actor->request(street.input);
                break;
            case 2:
                for (const auto &job : std::exchange(jobs, {})) {
                    job();
                }
                [[fallthrough]];
            case 3:
                street.splice_input(first, removed, points);
                REQUIRE(street.actor->request_edit(first, removed, points).ok());
                break;
            default:
                REQUIRE(street.edit(first, removed, points).ok());
                REQUIRE(street.shows_fresh_build());
                REQUIRE(std::set(street.ids().begin(), street.ids().end()).size() == street.input.points.size());
            }
        }
    }
}

} // namespace splinelay::host::test
