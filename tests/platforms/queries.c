// What a game asks about the path each frame.
#include "parts.h"

enum { BATCH = 60 };

static void put_samples(const SplinelayLayout *layout, const double *distances) {
    SplinelaySample samples[BATCH];
    OK(splinelay_layout_sample(layout, distances, BATCH, samples, sizeof samples[0], &error));
    PUT(samples);

    uint32_t channel = 0;
    double values[BATCH];
    OK(splinelay_layout_channel_index(layout, "width", &channel, &error));
    OK(splinelay_layout_channel_values(layout, channel, distances, BATCH, values, &error));
    PUT(values);

    for (int i = 0; i < BATCH; ++i) {
        uint32_t zones[8];
        uint32_t count = 0;
        OK(splinelay_layout_zones_at(layout, distances[i], zones, COUNT(zones), &count, &error));
        CHECK(count <= COUNT(zones));
        PUT(count);
        PUT_ARRAY(zones, count);
    }
}

void part_followers(const Stage *stage, const char *input) {
    Style *style = style_read(stage, input);
    for (PathKind kind = 0; kind < PATH_KIND_COUNT; ++kind) {
        const Path path = path_of(stage, kind);
        SplinelaySpline *spline = spline_create(stage, &path, style);
        SplinelayLayout *layout = rebuild(spline);

        // They are in no order, and some are past each end.
        double distances[BATCH];
        for (int i = 0; i < BATCH; ++i) {
            distances[i] = stage_length(stage, i * 37 % BATCH * 211 - 900);
        }
        put_samples(layout, distances);

        for (int frame = 0; frame < 4; ++frame) {
            SplinelayVec3 places[BATCH];
            for (int i = 0; i < BATCH; ++i) {
                const int row = i / 10;
                places[i] = stage_place(stage, i % 10 * 350 - 1000 + frame * 90, row * 300 - 800, i % 4 * 200);
            }
            OK(splinelay_layout_follow(layout, places, BATCH, stage_length(stage, 700), distances, &error));
            PUT(distances);
        }
        splinelay_layout_free(layout);
        splinelay_spline_free(spline);
    }
    style_free(style);
}
