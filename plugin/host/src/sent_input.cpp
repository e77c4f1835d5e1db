#include "sent_input.h"

#include <cstring>
#include <iterator>

namespace splinelay::host {
namespace {

bool send_points(SplinelaySpline *spline, size_t first, size_t removed, const Point *points, size_t count) {
    return count <= UINT32_MAX &&
           splinelay_spline_edit_points(spline, static_cast<uint32_t>(first), static_cast<uint32_t>(removed), points,
                                        static_cast<uint32_t>(count), sizeof(Point), nullptr) == SPLINELAY_STATUS_OK;
}

// Comparing bytes is several times as fast as the library's check of each point.
bool send_differing_points(SplinelaySpline *spline, const std::vector<Point> &before, const std::vector<Point> &after) {
    const auto is_same = [](const Point &a, const Point &b) {
        return std::memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof a) == 0;
    };
    const auto [old_first, first] = std::mismatch(before.begin(), before.end(), after.begin(), after.end(), is_same);
    const auto [old_end, end] = std::mismatch(before.rbegin(), std::make_reverse_iterator(old_first), after.rbegin(),
                                              std::make_reverse_iterator(first), is_same);
    const auto head = static_cast<size_t>(first - after.begin());
    return send_points(spline, head, static_cast<size_t>(old_end.base() - old_first), after.data() + head,
                       static_cast<size_t>(end.base() - first));
}

} // namespace

void News::append(News later) {
    if (later.input) {
        *this = std::move(later);
    } else {
        std::move(later.edits.begin(), later.edits.end(), std::back_inserter(edits));
    }
}

Status SentInput::send(News news, SplinelaySpline *spline) {
    if (news.input) {
        is_on_spline_ = is_on_spline_ && send_differing_points(spline, input_.points, news.input->points) &&
                        news.input->send_style_to(spline).ok();
        input_ = std::move(*news.input);
    }
    for (const PointEdit &edit : news.edits) {
        is_on_spline_ =
            is_on_spline_ && send_points(spline, edit.first, edit.removed, edit.points.data(), edit.points.size());
        splice_into(input_.points, edit.first, edit.removed, edit.points);
    }
    if (is_on_spline_) {
        return {};
    }
    // After a refusal this also gives the error, which then names a point by its place in the whole list.
    const Status status = input_.send_to(spline);
    is_on_spline_ = status.ok();
    return status;
}

} // namespace splinelay::host
