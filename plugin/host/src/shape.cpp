#include "splinelay/host/shape.h"

#include "bound_steps.h"
#include "lend.h"
#include "trace_relay.h"

namespace splinelay::host {

const std::vector<StepKind> &step_kinds() {
    static const std::vector<StepKind> kinds = [] {
        std::vector<StepKind> all(splinelay_shape_step_kind_count());
        for (uint32_t kind = 0; kind < all.size(); ++kind) {
            splinelay_shape_step_kind(kind, &all[kind], sizeof(SplinelayShapeStepKind), nullptr);
            all[kind].parameters.resize(all[kind].parameter_count);
            for (uint32_t i = 0; i < all[kind].parameter_count; ++i) {
                splinelay_shape_step_parameter(kind, i, &all[kind].parameters[i], sizeof(SplinelayShapeStepParameter),
                                               nullptr);
            }
        }
        return all;
    }();
    return kinds;
}

Shape Shape::create(const World &world, const std::vector<Point> &points, bool closed,
                    const SplinelayTransform &transform, Status &status) {
    Defaulted<SplinelayShapeDef, splinelay_shape_def_init> def;
    def.closed = closed ? 1 : 0;
    def.transform = transform;
    lend(points, def.points, def.point_count, def.point_stride);
    SplinelayShape *shape = nullptr;
    status.status = splinelay_shape_create(world.get(), &def, &shape, &status);
    return Shape(shape);
}

std::vector<NamedShape> Shape::read_clipboard(const World &world, std::string_view bytes,
                                              std::vector<Warning> &warnings, Status &status) {
    SplinelayClipboard *raw = nullptr;
    status.status = splinelay_clipboard_read(world.get(), bytes.data(), bytes.size(), &raw, &status);
    const Shared<SplinelayClipboard, splinelay_clipboard_free> clipboard(raw);
    for (Warning &warning : warnings_of(raw, splinelay_clipboard_warning_count, splinelay_clipboard_warning)) {
        warnings.push_back(std::move(warning));
    }
    std::vector<NamedShape> shapes;
    for (uint32_t i = 0; status.ok() && i < splinelay_clipboard_shape_count(raw); ++i) {
        SplinelayShape *shape = nullptr;
        status.status = splinelay_clipboard_shape(raw, i, &shape, &status);
        shapes.push_back({splinelay_clipboard_shape_name(raw, i), Shape(shape)});
    }
    return status.ok() ? shapes : std::vector<NamedShape>();
}

Shape Shape::run(const std::vector<Step> &steps, const Level &level, Engine &engine, Status &status) const {
    return run(
        steps, level, [&engine](const Rays &rays) { engine.trace(rays); }, status);
}

Shape Shape::run(const std::vector<Step> &steps, const Level &level, const Tracer &trace, Status &status) const {
    const BoundSteps bound(steps);
    const auto &raw = bound.list();
    const TraceRelay::Scope tracing(trace);
    SplinelayShape *shape = nullptr;
    status.status =
        splinelay_shape_run(get(), raw.data(), count_of(raw), sizeof raw[0], level.handle().get(), &shape, &status);
    return Shape(shape);
}

Shape Shape::copy_for(const SplinelayTransform &transform, Status &status) const {
    SplinelayShape *shape = nullptr;
    status.status = splinelay_shape_copy(get(), &transform, &shape, &status);
    return Shape(shape);
}

Shape Shape::align_end(const Shape &other, Status &status) const {
    SplinelayShape *shape = nullptr;
    status.status = splinelay_shape_align_end(get(), other.get(), &shape, &status);
    return Shape(shape);
}

std::vector<Point> Shape::points() const {
    std::vector<Point> result(splinelay_shape_point_count(get()));
    for (uint32_t i = 0; i < result.size(); ++i) {
        splinelay_shape_point(get(), i, &result[i], sizeof(SplinelayPoint), nullptr);
    }
    return result;
}

SplinelayTransform Shape::transform() const {
    SplinelayTransform result{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    splinelay_shape_transform(get(), &result, nullptr);
    return result;
}

std::vector<Warning> Shape::warnings() const {
    return warnings_of(get(), splinelay_shape_warning_count, splinelay_shape_warning);
}

Layout Shape::lay_out(const World &world, Status &status) const {
    Input input;
    input.points = points();
    input.settings.closed = is_closed() ? 1 : 0;
    const Spline spline = Spline::create(world, status);
    if (status.ok()) {
        status = input.send_to(spline.get());
    }
    return status.ok() ? spline.rebuild(nullptr, status) : Layout();
}

} // namespace splinelay::host
