// The road that the `road_` jobs share. It winds for 7 km with a point every 45 m or so, as levels really have them.
#pragma once

#include "harness.h"

constexpr size_t road_points = 160;

// Each number gives other bends.
extern double road_number;

// Two forms of the road, which share no point.
Paths roads(size_t point_count);

// How many units we made, and how many the rival did.
using Counts = std::array<size_t, 2>;

// Times our work and the rival's in turns, for each unit, and counts our steady allocations. `counts` then checks the
// output, and the two counts must agree within a tenth.
Figures race(int rounds, const std::function<void()> &ours, const std::function<void()> &rival,
             const std::function<Counts()> &counts);
