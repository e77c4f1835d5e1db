// What a game asks about the path each frame.
#include "stage.h"

#include "splinelay/host/queries.h"

namespace splinelay::host::test {

// It runs out along X for 1 km, and back again 10 m to the right.
struct Hairpin : Stage {
    Status status;
    Layout layout;

    Hairpin() {
        input.points = {point_at(0), point_at(100000), point_at(100000, 1000), point_at(0, 1000)};
        for (Point &point : input.points) {
            point.type = SPLINELAY_POINT_TYPE_LINEAR;
        }
        input.zones.resize(2);
        input.zones[0].name = "pit";
        input.zones[0].ranges = {range_of(1000, 2000)};
        input.zones[1].name = "wet";
        input.zones[1].ranges = {range_of(2000, 2000)};
        Channel &grip = input.channels.emplace_back();
        grip.name = "grip";
        grip.keys = {{range_of(0, 0).begin, 1}, {range_of(1000, 0).begin, 3}};
        rebuild();
        layout = actor->layout();
    }
};

TEST_CASE_FIXTURE(Hairpin, "samples, channels and zones are answered by distance and name") {
    const std::vector<SplinelaySample> samples = sample(layout, {100500, 300}, status);
    REQUIRE(samples.size() == 2);
    CHECK(samples[0].transform.position.y == doctest::Approx(500));
    CHECK(samples[1].transform.position.x == doctest::Approx(300));
    CHECK(channel_values(layout, "grip", {500, 0}, status) == std::vector<double>{2, 1});
    const std::vector<std::string> names = {"wet", "new", "pit"};
    CHECK(zones_at(layout, names, 2500, status) == std::vector<std::string>{"wet", "pit"});
    CHECK(zones_at(layout, names, 1500, status) == std::vector<std::string>{"pit"});
    CHECK(zones_at(layout, names, 500, status).empty());
    CHECK(status.ok());
}

TEST_CASE_FIXTURE(Hairpin, "a follower keeps its side, and a new one takes the nearest") {
    std::vector<double> distances = {49000};
    follow(layout, {{50000, 900, 0}, {50000, 900, 0}}, 2000, distances, status);
    REQUIRE(distances.size() == 2);
    CHECK(distances[0] == doctest::Approx(50000));
    CHECK(distances[1] == doctest::Approx(151000));
}

TEST_CASE_FIXTURE(Hairpin, "a bad query gives nothing, and says why") {
    CHECK(sample(layout, {0, NAN}, status).empty());
    CHECK(std::string(status.field) == "distances[1]");
    CHECK(channel_values(layout, "grab", {0}, status).empty());
    CHECK(std::string(status.message) == "name: the spline has no channel named \"grab\"");
    CHECK(zones_at(Layout(), {"pit"}, 0, status).empty());
    CHECK(std::string(status.field) == "layout");
    std::vector<double> distances = {7};
    follow(layout, {{NAN, 0, 0}}, 2000, distances, status);
    CHECK(std::string(status.field) == "positions[0]");
    CHECK(distances == std::vector<double>{7});
}

} // namespace splinelay::host::test
