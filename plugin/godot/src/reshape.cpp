#include "reshape.h"

#include "convert.h"
#include "gd/packed.h"
#include "points.h"
#include "settings/steps.h"
#include "titles.h"
#include "world.h"

namespace splinelay::godot {

bool run_steps(const gd::Variant &steps, host::SplineActor &actor, Assets &assets, host::Input &input,
               std::vector<std::string> &warnings) {
    Titles titles;
    const std::vector<host::Step> stack = read_steps(steps, "shape_steps", assets, titles);
    if (stack.empty()) {
        return true;
    }
    host::Status status;
    host::Shape shape =
        host::Shape::create(world(), input.points, input.settings.closed != 0, input.settings.transform, status);
    if (status.ok()) {
        shape = actor.run_steps(shape, stack, status);
    }
    if (!status.ok()) {
        warnings.push_back(titles.explain(status) + "\nThe last good result stays.");
        return false;
    }
    for (const host::Warning &warning : shape.warnings()) {
        warnings.push_back(titles.explain(warning));
    }
    input.points = shape.points();
    input.settings.closed = shape.is_closed() ? 1 : 0;
    return true;
}

host::Shape pasted_shape(const std::string &text, host::Status &status) {
    std::vector<host::Warning> warnings;
    const std::vector<host::NamedShape> splines = host::Shape::read_clipboard(world(), text, warnings, status);
    for (const host::Warning &warning : warnings) {
        gd::print_warning(warning.message);
    }
    if (splines.size() > 1) {
        gd::print_warning("The text holds " + std::to_string(splines.size()) + " splines. Only \"" + splines[0].name +
                          "\" is pasted.");
    }
    return splines.empty() ? host::Shape() : splines[0].shape;
}

void adopt_shape(const gd::Variant &spline, const gd::Variant &path, const host::Shape &shape,
                 const std::string &undo_title) {
    std::vector<host::Point> points = shape.points();
    host::PointIds ids = numbered(points, spline.get("next_point_id").to_int());
    ids.assign(points);
    const std::vector<uint64_t> &saved = ids.saved().ids;
    const DrawnPoints drawn = draw_points(points, shape.is_closed());
    const std::tuple<gd::Variant, const char *, gd::Variant> changes[] = {
        {path, "curve", drawn.curve},
        {spline, "shape_steps", gd::array_of("SplinelayShapeStep")},
        {spline, "point_type", point_type_as_drawn},
        {spline, "point_settings", drawn.settings},
        {spline, "point_ids",
         gd::pack<int64_t>(saved.size(), [&](int64_t *out) { std::copy(saved.begin(), saved.end(), out); })},
        {spline, "next_point_id", ids.saved().next_id},
    };
    if (undo_title.empty()) {
        for (const auto &[object, property, value] : changes) {
            object.set(property, value);
        }
        return;
    }
    const gd::Variant undo = gd::singleton("EditorInterface").call("get_editor_undo_redo");
    undo.call("create_action", undo_title, 0, spline);
    for (const auto &[object, property, value] : changes) {
        undo.call("add_do_property", object, property, value);
        undo.call("add_undo_property", object, property, object.get(property));
    }
    undo.call("commit_action");
}

} // namespace splinelay::godot
