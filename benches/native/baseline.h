// How an engine plugin usually places instances: a table of ten steps a span, and a separate look-up of the distance
// for each of position, rotation and scale. It is written to be fair: no allocation, no virtual calls, warm buffers.
#pragma once

#include <splinelay.h>

#include <vector>

class Baseline {
public:
    using Vec = SplinelayVec3;

    void rebuild(const std::vector<SplinelayPoint> &points, double step);
    const std::vector<SplinelayTransform> &instances() const { return instances_; }

private:
    struct Key {
        Vec value;
        Vec tangent;
    };
    struct Row {
        float distance;
        float key;
    };

    static Vec curve_at(const std::vector<Key> &curve, float key);
    static Vec slope_at(const std::vector<Key> &curve, float key);
    void fill_table();
    float key_at(double distance) const;
    Vec position_at(double distance) const;
    SplinelayQuat rotation_at(double distance) const;
    Vec scale_at(double distance) const;

    std::vector<Key> positions_, ups_, scales_;
    std::vector<Row> table_;
    std::vector<SplinelayTransform> instances_;
};
