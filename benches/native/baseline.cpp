#include "baseline.h"

#include <algorithm>
#include <cmath>

namespace {

using Vec = Baseline::Vec;
constexpr int steps_per_span = 10;

Vec operator+(Vec a, Vec b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

Vec operator*(Vec a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

Vec cross(Vec a, Vec b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double length(Vec a) {
    return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

Vec unit(Vec a) {
    return a * (1 / length(a));
}

SplinelayQuat from_axes(Vec x, Vec y, Vec z) {
    const auto half_root = [](double square, double sign) {
        return std::copysign(std::sqrt(std::max(square, 0.0)) / 2, sign);
    };
    if (const double trace = x.x + y.y + z.z; trace > 0) {
        const double w = half_root(1 + trace, 1);
        return {(y.z - z.y) / (4 * w), (z.x - x.z) / (4 * w), (x.y - y.x) / (4 * w), w};
    }
    return {half_root(1 + x.x - y.y - z.z, y.z - z.y), half_root(1 - x.x + y.y - z.z, z.x - x.z),
            half_root(1 - x.x - y.y + z.z, x.y - y.x), half_root(1 + x.x + y.y + z.z, 1)};
}

} // namespace

Vec Baseline::curve_at(const std::vector<Key> &curve, float key) {
    const size_t span = std::min(static_cast<size_t>(key), curve.size() - 2);
    const double t = key - static_cast<double>(span), s = 1 - t;
    const Key &a = curve[span], &b = curve[span + 1];
    return a.value * (s * s * (1 + 2 * t)) + a.tangent * (t * s * s) + b.value * (t * t * (1 + 2 * s)) +
           b.tangent * (-t * t * s);
}

Vec Baseline::slope_at(const std::vector<Key> &curve, float key) {
    const size_t span = std::min(static_cast<size_t>(key), curve.size() - 2);
    const double t = key - static_cast<double>(span), s = 1 - t;
    const Key &a = curve[span], &b = curve[span + 1];
    return (b.value + a.value * -1) * (6 * t * s) + a.tangent * (s * (1 - 3 * t)) + b.tangent * (t * (3 * t - 2));
}

void Baseline::fill_table() {
    constexpr double rule[5][2] = {{0, 0.5688889},
                                   {-0.5384693, 0.4786287},
                                   {0.5384693, 0.4786287},
                                   {-0.9061798, 0.2369269},
                                   {0.9061798, 0.2369269}};
    table_.assign(1, {0, 0});
    double before = 0;
    for (size_t span = 0; span + 1 < positions_.size(); ++span) {
        double within = 0;
        for (int step = 1; step <= steps_per_span; ++step) {
            const double half = 0.5 * step / steps_per_span, start = static_cast<double>(span);
            within = 0;
            for (const auto &[node, weight] : rule) {
                within += half * weight * length(slope_at(positions_, static_cast<float>(start + half * (1 + node))));
            }
            table_.push_back({static_cast<float>(before + within), static_cast<float>(start + 2 * half)});
        }
        before += within;
    }
}

float Baseline::key_at(double distance) const {
    const auto is_before = [](double wanted, const Row &row) { return wanted < row.distance; };
    const auto next = std::upper_bound(table_.begin() + 1, table_.end() - 1, distance, is_before);
    const Row &a = next[-1], &b = *next;
    return a.key + (b.key - a.key) * static_cast<float>((distance - a.distance) / (b.distance - a.distance));
}

// An engine's three queries are in another module, so the compiler cannot share the look-up between them.
[[gnu::noinline]] Vec Baseline::position_at(double distance) const {
    return curve_at(positions_, key_at(distance));
}

[[gnu::noinline]] SplinelayQuat Baseline::rotation_at(double distance) const {
    const float key = key_at(distance);
    const Vec forward = unit(slope_at(positions_, key)), right = unit(cross(curve_at(ups_, key), forward));
    return from_axes(forward, right, cross(forward, right));
}

[[gnu::noinline]] Vec Baseline::scale_at(double distance) const {
    return curve_at(scales_, key_at(distance));
}

void Baseline::rebuild(const std::vector<SplinelayPoint> &points, double step) {
    const auto fit = [&](std::vector<Key> &curve, auto value_of) {
        curve.clear();
        for (size_t i = 0; i < points.size(); ++i) {
            const size_t before = i > 0 ? i - 1 : i, after = std::min(i + 1, points.size() - 1);
            const Vec across = value_of(points[after]) + value_of(points[before]) * -1;
            curve.push_back({value_of(points[i]), across * (1.0 / static_cast<double>(after - before))});
        }
    };
    fit(positions_, [](const SplinelayPoint &point) { return point.position; });
    fit(ups_, [](const SplinelayPoint &) { return Vec{0, 0, 1}; });
    fit(scales_, [](const SplinelayPoint &point) { return point.scale; });
    fill_table();

    const double total = table_.back().distance;
    instances_.resize(static_cast<size_t>(total / step) + 1);
    for (size_t i = 0; i < instances_.size(); ++i) {
        const double distance = std::min((static_cast<double>(i) + 0.5) * step, total);
        instances_[i] = {position_at(distance), rotation_at(distance), scale_at(distance)};
    }
}
