// Keeps an actor's newest input, and sends its spline only what has changed.
#pragma once

#include "splinelay/host/settings.h"

#include <algorithm>

namespace splinelay::host {

// Replaces `removed` items from `first` on. The later items move only if the count changes.
template <typename Item>
void splice_into(std::vector<Item> &items, size_t first, size_t removed, const std::vector<Item> &added) {
    const auto at = items.begin() + static_cast<ptrdiff_t>(first);
    const auto shared = static_cast<ptrdiff_t>(std::min(removed, added.size()));
    std::copy_n(added.begin(), shared, at);
    const auto rest = items.erase(at + shared, at + static_cast<ptrdiff_t>(removed));
    items.insert(rest, added.begin() + shared, added.end());
}

struct PointEdit {
    size_t first = 0;
    size_t removed = 0;
    std::vector<Point> points;
};

// What an actor was given since its last rebuild began. Empty news rebuilds the same input.
struct News {
    std::optional<Input> input;
    // These follow the input above, or else the last one. Each lies within the points that it meets.
    std::vector<PointEdit> edits;

    void append(News later);
};

class SentInput {
public:
    // Takes the news into the input even if the spline refuses it, since later edits count from there.
    Status send(News news, SplinelaySpline *spline);
    // Says that the spline is new or was given other input, so that it needs all of this again.
    void doubt() { is_on_spline_ = false; }

    Input &input() { return input_; }

private:
    Input input_;
    bool is_on_spline_ = false;
};

} // namespace splinelay::host
