// Both rivals first sort the segments into a bucket for each tile.
#ifndef FIRST_RELEASE
#include "nearest_segment.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr uint32_t tile_side = SPLINELAY_TERRAIN_TILE_SIDE;
constexpr uint32_t block_side = 8;

struct Segment {
    float x, y, z;
    float dx, dy, dz;
    float inverse_length_squared;

    // Gives the squared distance in plan, and how far along the segment its nearest place is, from 0 to 1.
    float distance_squared(float at_x, float at_y, float &along) const {
        const float to_x = at_x - x;
        const float to_y = at_y - y;
        along = std::min(std::max((to_x * dx + to_y * dy) * inverse_length_squared, 0.0F), 1.0F);
        const float off_x = to_x - along * dx;
        const float off_y = to_y - along * dy;
        return off_x * off_x + off_y * off_y;
    }
};

using Segments = std::vector<Segment>;

uint32_t tiles_a_side(const NearestSegmentJob &job) {
    return (job.side + tile_side - 1) / tile_side;
}

std::vector<Segments> sort_into_tiles(const NearestSegmentJob &job) {
    const size_t count = tiles_a_side(job);
    const double range = job.half_width + job.reach;
    const auto tile_of = [&](double at) {
        return static_cast<size_t>(std::clamp(at / (job.cell_size * tile_side), 0.0, static_cast<double>(count - 1)));
    };
    std::vector<Segments> buckets(count * count);
    for (size_t i = 1; i < job.line.size(); ++i) {
        const SplinelayVec3 &a = job.line[i - 1];
        const SplinelayVec3 &b = job.line[i];
        const auto dx = static_cast<float>(b.x - a.x);
        const auto dy = static_cast<float>(b.y - a.y);
        const Segment segment{static_cast<float>(a.x),       static_cast<float>(a.y), static_cast<float>(a.z), dx, dy,
                              static_cast<float>(b.z - a.z), 1 / (dx * dx + dy * dy)};
        for (size_t row = tile_of(std::min(a.y, b.y) - range); row <= tile_of(std::max(a.y, b.y) + range); ++row) {
            const size_t last = tile_of(std::max(a.x, b.x) + range);
            for (size_t column = tile_of(std::min(a.x, b.x) - range); column <= last; ++column) {
                buckets[row * count + column].push_back(segment);
            }
        }
    }
    return buckets;
}

// Lists the segments that may be nearest to some sample of the block whose middle is at `x` and `y`.
void find_candidates(const NearestSegmentJob &job, const Segments &bucket, float x, float y, Segments &candidates) {
    const float radius = job.cell_size * (block_side - 1) / std::sqrt(2.0F);
    float along = 0;
    float least = HUGE_VALF;
    for (const Segment &segment : bucket) {
        least = std::min(least, segment.distance_squared(x, y, along));
    }
    const float limit = std::min(std::sqrt(least) + radius, job.half_width + job.reach) + radius;
    candidates.clear();
    for (const Segment &segment : bucket) {
        if (segment.distance_squared(x, y, along) <= limit * limit) {
            candidates.push_back(segment);
        }
    }
}

// The nearest place on the road to one sample, among the segments that it has tried.
struct Nearest {
    float distance_squared = HUGE_VALF;
    float height = 0;

    void consider(const Segment &segment, float x, float y) {
        float along = 0;
        const float found = segment.distance_squared(x, y, along);
        if (found < distance_squared) {
            distance_squared = found;
            height = segment.z + along * segment.dz;
        }
    }

    float shaped(const NearestSegmentJob &job, float base) const {
        const float beyond = std::max(std::sqrt(distance_squared) - job.half_width, 0.0F);
        const float bed = height - job.sink;
        return beyond > job.reach ? base
                                  : std::clamp(base, bed - beyond * job.fill_tangent, bed + beyond * job.cut_tangent);
    }
};

float place_of(const NearestSegmentJob &job, uint32_t index) {
    return job.cell_size * static_cast<float>(index);
}

const Segments &bucket_of(const NearestSegmentJob &job, const std::vector<Segments> &buckets,
                          const SplinelayTerrainWindow &tile) {
    return buckets[size_t{tile.row / tile_side} * tiles_a_side(job) + tile.column / tile_side];
}

void copy_base(const NearestSegmentJob &job, const SplinelayTerrainBuffers &tile) {
    const auto [column, row, columns, rows] = tile.window;
    for (size_t y = 0; y < rows; ++y) {
        std::copy_n(job.base + (row + y) * job.side + column, columns, tile.heights + y * columns);
    }
}

// Gives the first and the end of the `count` samples from `first` that a segment may reach along one axis.
std::pair<uint32_t, uint32_t> reached(const NearestSegmentJob &job, float from, float run, uint32_t first,
                                      uint32_t count) {
    const auto within = [&](float at) {
        return static_cast<uint32_t>(
            std::clamp(at / job.cell_size - static_cast<float>(first) + 1, 0.0F, static_cast<float>(count)));
    };
    const float range = job.half_width + job.reach;
    return {within(std::min(from, from + run) - range), within(std::max(from, from + run) + range)};
}

} // namespace

void shape_by_boxes(const NearestSegmentJob &job, const std::vector<SplinelayTerrainBuffers> &tiles) {
    const std::vector<Segments> buckets = sort_into_tiles(job);
    std::vector<Nearest> nearest;
    for (const SplinelayTerrainBuffers &tile : tiles) {
        const auto [column, row, columns, rows] = tile.window;
        copy_base(job, tile);
        nearest.assign(size_t{columns} * rows, {});
        for (const Segment segment : bucket_of(job, buckets, tile.window)) {
            const auto [left, right] = reached(job, segment.x, segment.dx, column, columns);
            const auto [top, bottom] = reached(job, segment.y, segment.dy, row, rows);
            for (uint32_t y = top; y < bottom; ++y) {
                for (uint32_t x = left; x < right; ++x) {
                    nearest[size_t{y} * columns + x].consider(segment, place_of(job, column + x),
                                                              place_of(job, row + y));
                }
            }
        }
        for (size_t i = 0; i < nearest.size(); ++i) {
            tile.heights[i] = nearest[i].shaped(job, tile.heights[i]);
        }
    }
}

void shape_by_blocks(const NearestSegmentJob &job, const std::vector<SplinelayTerrainBuffers> &tiles) {
    const std::vector<Segments> buckets = sort_into_tiles(job);
    Segments candidates;
    const float to_middle = job.cell_size * (block_side - 1) / 2;
    for (const SplinelayTerrainBuffers &tile : tiles) {
        const auto [column, row, columns, rows] = tile.window;
        copy_base(job, tile);
        const Segments &bucket = bucket_of(job, buckets, tile.window);
        for (uint32_t top = 0; top < rows; top += block_side) {
            for (uint32_t left = 0; left < columns; left += block_side) {
                find_candidates(job, bucket, place_of(job, column + left) + to_middle,
                                place_of(job, row + top) + to_middle, candidates);
                for (uint32_t y = top; y < std::min(top + block_side, rows) && !candidates.empty(); ++y) {
                    for (uint32_t x = left; x < std::min(left + block_side, columns); ++x) {
                        Nearest nearest;
                        for (const Segment &segment : candidates) {
                            nearest.consider(segment, place_of(job, column + x), place_of(job, row + y));
                        }
                        float &height = tile.heights[size_t{y} * columns + x];
                        height = nearest.shaped(job, height);
                    }
                }
            }
        }
    }
}
#endif
