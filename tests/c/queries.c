// What a game asks about the path each frame: the answers, bad input, and that none of it allocates.
#include <math.h>

#include "fixture.h"

// The fence, with the zones "pit" from 100 to 500 and "wet" from 400 to 800, and the channel "grip" from 1 to 3.
static Fence annotated_fence(void) {
    Fence fence = fence_create(NULL);
    SplinelayRange ranges[2];
    SplinelayZone zones[2];
    for (int i = 0; i < 2; i++) {
        INIT(range, ranges[i]);
        ranges[i].begin.value = 100 + 300 * i;
        ranges[i].length = 400;
        INIT(zone, zones[i]);
        zones[i].name = i ? "wet" : "pit";
        zones[i].ranges = &ranges[i], zones[i].range_count = 1, zones[i].range_stride = sizeof ranges[i];
    }
    OK(splinelay_spline_set_zones(fence.spline, zones, 2, sizeof zones[0], &error));
    const SplinelayChannelKey keys[2] = {{ranges[0].begin, 1}, {ranges[1].begin, 3}};
    SplinelayChannel grip;
    INIT(channel, grip);
    grip.name = "grip", grip.keys = keys, grip.key_count = 2;
    OK(splinelay_spline_set_channels(fence.spline, &grip, 1, sizeof grip, &error));
    return fence;
}

static void a_parabola_has_its_curvature_in_a_longer_struct_too(void) {
    // It is y = x^2 / 1000, whose radius at the start is 500.
    Fence fence = fence_create(NULL);
    fence.points[0].has_leave = fence.points[1].has_arrive = 1;
    fence.points[0].leave = (SplinelayVec3){1000, 0, 0};
    fence.points[1].arrive = (SplinelayVec3){1000, 2000, 0};
    fence.points[1].position.y = 1000;
    SplinelayLayout *layout = fence_rebuild(&fence);
    const double distances[2] = {1e9, 0};
    struct {
        SplinelaySample sample;
        double later;
    } found[2];
    found[0].later = found[1].later = 7;
    OK(splinelay_layout_sample(layout, distances, 2, &found[0].sample, sizeof found[0], &error));
    CHECK(fabs(found[0].sample.transform.position.y - 1000) < 1e-6 && found[0].later == 0 && found[1].later == 0);
    CHECK(fabs(found[1].sample.sideways_curvature * 500 - 1) < 1e-9 && found[1].sample.vertical_curvature == 0);
    splinelay_layout_free(layout);
    fence_free(&fence);
}

static void answers_allocate_nothing_once_the_index_is_there(const SplinelayLayout *layout) {
    const SplinelayVec3 cars[2] = {{300, 50, 0}, {900, 0, 20}};
    double distances[2] = {0, -1};
    OK(splinelay_layout_nearest_distance(layout, &cars[0], &distances[0], &error));
    const size_t allocations = allocation_count();

    distances[0] = 280;
    OK(splinelay_layout_follow(layout, cars, 2, 2000, distances, &error));
    CHECK(fabs(distances[0] - 300) < 1e-6 && fabs(distances[1] - 900) < 1e-6);
    SplinelaySample samples[2];
    OK(splinelay_layout_sample(layout, distances, 2, samples, sizeof samples[0], &error));
    CHECK(fabs(samples[1].transform.position.x - 900) < 1e-6);

    uint32_t index = 9;
    double values[2];
    distances[0] = 250;
    OK(splinelay_layout_channel_index(layout, "grip", &index, &error));
    OK(splinelay_layout_channel_values(layout, index, distances, 2, values, &error));
    CHECK(index == 0 && values[0] == 2 && values[1] == 3);

    uint32_t zones[2] = {9, 9};
    uint32_t count = 0;
    OK(splinelay_layout_zones_at(layout, 450, zones, 1, &count, &error));
    CHECK(count == 2 && zones[0] == 0 && zones[1] == 9);
    OK(splinelay_layout_zones_at(layout, 500, zones, 2, &count, &error));
    OK(splinelay_layout_zone_index(layout, "wet", &index, &error));
    CHECK(count == 1 && zones[0] == 1 && index == 1);
    CHECK(allocation_count() == allocations);
}

static void bad_queries_name_their_field(const SplinelayLayout *layout) {
    const SplinelayVec3 cars[2] = {{0, 0, 0}, {0, NAN, 0}};
    double distances[2] = {5, NAN};
    double values[2];
    SplinelaySample samples[2];
    uint32_t index;
    OK(splinelay_layout_sample(layout, NULL, 0, NULL, 0, &error));
    INVALID(splinelay_layout_sample(NULL, distances, 1, samples, sizeof samples[0], &error), "layout");
    INVALID(splinelay_layout_sample(layout, NULL, 1, samples, sizeof samples[0], &error), "distances");
    INVALID(splinelay_layout_sample(layout, distances, 1, NULL, sizeof samples[0], &error), "samples");
    INVALID(splinelay_layout_sample(layout, distances, 1, samples, 8, &error), "samples.size");
    INVALID(splinelay_layout_sample(layout, distances, 2, samples, sizeof samples[0], &error), "distances[1]");

    INVALID(splinelay_layout_channel_index(layout, "grab", &index, &error), "name");
    INVALID(splinelay_layout_channel_index(layout, NULL, &index, &error), "name");
    INVALID(splinelay_layout_channel_index(layout, "grip", NULL, &error), "channel_index");
    INVALID(splinelay_layout_channel_values(layout, 1, distances, 1, values, &error), "channel_index");
    INVALID(splinelay_layout_channel_values(layout, 0, distances, 1, NULL, &error), "values");
    INVALID(splinelay_layout_zone_index(layout, "grip", &index, &error), "name");
    INVALID(splinelay_layout_zones_at(layout, NAN, NULL, 0, &index, &error), "distance");
    INVALID(splinelay_layout_zones_at(layout, 0, NULL, 1, &index, &error), "zone_indices");
    INVALID(splinelay_layout_zones_at(layout, 0, NULL, 0, NULL, &error), "count");

    distances[1] = 6;
    INVALID(splinelay_layout_follow(layout, NULL, 1, 0, distances, &error), "positions");
    INVALID(splinelay_layout_follow(layout, cars, 1, 0, NULL, &error), "distances");
    INVALID(splinelay_layout_follow(layout, cars, 1, -1, distances, &error), "margin");
    INVALID(splinelay_layout_follow(layout, cars, 2, 0, distances, &error), "positions[1]");
    CHECK(distances[0] == 5 && distances[1] == 6);
}

// Gives what the first search of a new layout adds to the library's memory.
static size_t bytes_to_index(Fence *fence) {
    const SplinelayVec3 position = {0, 0, 0};
    SplinelayLayout *layout;
    double distance;
    OK(splinelay_spline_rebuild(fence->spline, NULL, &layout, &error));
    const size_t before = live_bytes();
    OK(splinelay_layout_nearest_distance(layout, &position, &distance, &error));
    const size_t added = live_bytes() - before;
    splinelay_layout_free(layout);
    return added;
}

static void an_edit_keeps_most_of_the_index(void) {
    Fence fence = fence_create(NULL);
    OK(splinelay_spline_set_layers(fence.spline, NULL, 0, 0, &error));
    fence_set_long_path(&fence, 2000, 0);
    const size_t whole = bytes_to_index(&fence);
    SplinelayPoint moved;
    INIT(point, moved);
    moved.id = 1001;
    moved.position = (SplinelayVec3){5000.0 * 1000, 77, 0};
    OK(splinelay_spline_edit_points(fence.spline, 1000, 1, &moved, 1, sizeof moved, &error));
    CHECK(whole < (size_t)100 * 2000 && bytes_to_index(&fence) < whole / 10);
    fence_free(&fence);
}

void test_queries(void) {
    a_parabola_has_its_curvature_in_a_longer_struct_too();
    an_edit_keeps_most_of_the_index();
    Fence fence = annotated_fence();
    SplinelayLayout *layout = fence_rebuild(&fence);
    answers_allocate_nothing_once_the_index_is_there(layout);
    bad_queries_name_their_field(layout);
    splinelay_layout_free(layout);
    fence_free(&fence);
}
