#include "mesh_notes.h"

#include "asset_walk.h"

#include <algorithm>
#include <utility>

namespace splinelay::host {
namespace {

struct MeshInspector {
    MeshNotes notes;
    bool has_met_stand_in = false;

    void on_mesh(const Mesh &mesh) {
        has_met_stand_in = has_met_stand_in || mesh.form() == MeshForm::stand_in;
        if (mesh.form() == MeshForm::bounds_only) {
            notes.without_parts.insert(mesh.get());
        }
    }
    static void on_material(SplinelayHandle /*material*/) {}
    static void on_class(SplinelayHandle /*actor_class*/) {}
};

Warning warning_about(SplinelaySource source, uint32_t index, const char *code, const char *text) {
    return {source, index, code, std::string(list_name(source)) + "[" + std::to_string(index) + "]: " + text};
}

bool has_flagged_segment(const std::vector<SplinelayRun> &runs) {
    return std::any_of(runs.begin(), runs.end(), [](const SplinelayRun &run) {
        return std::any_of(run.segments, run.segments + run.count,
                           [](const SplinelaySegment &segment) { return segment.needs_baking != 0; });
    });
}

} // namespace

const char *list_name(SplinelaySource source) {
    switch (source) {
    case SPLINELAY_SOURCE_ACTOR_ROW:
        return "actors";
    case SPLINELAY_SOURCE_LOFT:
        return "lofts";
    case SPLINELAY_SOURCE_FILL:
        return "fills";
    default:
        return "layers";
    }
}

std::shared_ptr<const MeshNotes> MeshNotes::of(Input &input) {
    MeshInspector inspector;
    AssetWalk walk(inspector);
    const auto inspect = [&](auto &items, SplinelaySource source) {
        for (uint32_t i = 0; i < items.size(); ++i) {
            walk.walk(items[i]);
            if (std::exchange(inspector.has_met_stand_in, false)) {
                inspector.notes.stand_ins.push_back(
                    warning_about(source, i, "stand_in_mesh",
                                  "a mesh is still the empty stand-in of a preset that was read; give the preset to "
                                  "the input with set_preset"));
            }
        }
    };
    inspect(input.layers, SPLINELAY_SOURCE_LAYER);
    inspect(input.fills, SPLINELAY_SOURCE_FILL);
    walk.walk(input.overrides);
    const bool is_empty = inspector.notes.without_parts.empty() && inspector.notes.stand_ins.empty();
    return is_empty ? nullptr : std::make_shared<const MeshNotes>(std::move(inspector.notes));
}

std::vector<Warning> Layout::undrawn(SplinelayContents contents) const {
    if (!mesh_notes_) {
        return {};
    }
    std::vector<Warning> result = mesh_notes_->stand_ins;
    const std::vector<SplinelayGroup> all = groups();
    const auto becomes_triangles = [&](uint32_t index) {
        if (all[index].kind != SPLINELAY_PIECE_KIND_SEGMENT) {
            return contents == SPLINELAY_CONTENTS_MERGED || all[index].needs_baking != 0;
        }
        return contents != SPLINELAY_CONTENTS_FLAGGED || has_flagged_segment(runs(index));
    };
    std::set<std::pair<SplinelaySource, uint32_t>> sources;
    for (uint32_t i = 0; i < all.size(); ++i) {
        if (mesh_notes_->without_parts.count(all[i].mesh) != 0 && becomes_triangles(i)) {
            sources.emplace(all[i].source, all[i].source_index);
        }
    }
    for (const auto &[source, index] : sources) {
        result.push_back(warning_about(source, index, "no_triangles",
                                       "pieces that must be baked are not drawn, because their mesh has only bounds; "
                                       "give it its triangles as `parts`"));
    }
    return result;
}

} // namespace splinelay::host
