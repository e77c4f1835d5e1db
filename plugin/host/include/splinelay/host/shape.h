// Points without a style: the shape stack, copying, aligning and pasting. Each operation makes a new shape, which an
// editor can preview, and then give to its spline as one undo step.
#pragma once

#include "splinelay/host/engine.h"
#include "splinelay/host/level.h"
#include "splinelay/host/settings.h"

#include <string_view>

namespace splinelay::host {

struct StepKind : SplinelayShapeStepKind {
    std::vector<SplinelayShapeStepParameter> parameters;
};

// For building an inspector.
const std::vector<StepKind> &step_kinds();

struct NamedShape;

// An empty one has no points, and every operation on it fails.
class Shape : public Shared<SplinelayShape, splinelay_shape_free> {
public:
    using Shared::Shared;
    // The points are local to `transform`.
    static Shape create(const World &world, const std::vector<Point> &points, bool closed,
                        const SplinelayTransform &transform, Status &status);
    // The splines in a text that was copied out of Unreal's editor. Warnings are added to `warnings`.
    static std::vector<NamedShape> read_clipboard(const World &world, std::string_view bytes,
                                                  std::vector<Warning> &warnings, Status &status);

    // A "ground" step asks the engine's trace. With an empty level it only warns.
    Shape run(const std::vector<Step> &steps, const Level &level, Engine &engine, Status &status) const;
    Shape run(const std::vector<Step> &steps, const Level &level, const Tracer &trace, Status &status) const;
    // For a spline with another transform, at the same place in the world.
    Shape copy_for(const SplinelayTransform &transform, Status &status) const;
    // Moves its last point onto the other's first.
    Shape align_end(const Shape &other, Status &status) const;

    // Keep their tangents, up, roll and scale when you apply them, or loops flip.
    std::vector<Point> points() const;
    bool is_closed() const { return splinelay_shape_is_closed(get()) != 0; }
    SplinelayTransform transform() const;
    // Of the run that made it.
    std::vector<Warning> warnings() const;
    // Its path as a layout without pieces, for drawing a preview with transform_at().
    Layout lay_out(const World &world, Status &status) const;
};

struct NamedShape {
    std::string name;
    Shape shape;
};

} // namespace splinelay::host
