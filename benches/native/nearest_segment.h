// The rivals of the terrain jobs: cut and fill by the nearest segment of the road, as a tool's author would write it.
#pragma once

#include <splinelay.h>

#include <vector>

// In centimetres. The heights' first sample is at the world's origin, and their rows run along X.
struct NearestSegmentJob {
    const float *base;
    uint32_t side;
    float cell_size;
    // The road is these places, joined by straight lines.
    std::vector<SplinelayVec3> line;
    float half_width;
    float sink;
    float reach;
    float cut_tangent;
    float fill_tangent;
};

// Both fill the heights of each tile, and give the same ones. In this one each segment tries the samples in its box.
void shape_by_boxes(const NearestSegmentJob &job, const std::vector<SplinelayTerrainBuffers> &tiles);
// In this one each block of samples keeps only the segments that can be nearest to one of them. So a sample tries a
// handful, and a block out of reach tries none.
void shape_by_blocks(const NearestSegmentJob &job, const std::vector<SplinelayTerrainBuffers> &tiles);
