// A preset's resources as TOML. The schemas read the properties, and a namer names the assets.
#include "files.h"
#include "preset/extras.h"
#include "preset/namer.h"
#include "preset/preset.h"
#include "settings/settings.h"
#include "settings/steps.h"

namespace splinelay::godot {
namespace {

bool brings_hulls(const MeshSettings &mesh) {
    if (mesh.hull_scene.object() || mesh.resource.object()) {
        return mesh.hull_scene.object() != nullptr;
    }
    std::string problem;
    const std::shared_ptr<MeshAsset> asset = MeshAsset::load(mesh, problem);
    return asset && asset->has_hulls;
}

class Saver {
public:
    Saver(AssetNamer &namer, std::vector<std::string> &warnings)
        : namer_(namer), assets_(namer.assets()), warnings_(warnings) {}

    host::Preset read(const PresetSettings &settings, const gd::Variant &preset) {
        if (preset.object()) {
            namer_.recall(preset);
            mesh_names_.recall(preset);
        }
        host::Input &input = text_.input;
        input.settings.mode = settings.mode;
        input.settings.priority = settings.priority;
        input.clearing = settings.clearing;
        input.land = settings.land;
        Titles unused;
        input.steps = read_steps(settings.steps, "shape_steps", assets_, unused);
        input.zones = kind::list<host::Zone>("SplinelayZone").from_godot(settings.zones, assets_);
        input.channels = kind::list<host::Channel>("SplinelayChannel").from_godot(settings.channels, assets_);
        add_each<LoftSettings>(settings.lofts, text_.loft_extras);
        add_each<LayerSettings>(settings.layers, text_.layer_extras);
        add_each<ActorRowSettings>(settings.actor_rows, text_.actor_row_extras);
        add_each<FillSettings>(settings.fills, text_.fill_extras);
        text_.extras = preset.object() ? gather_extras(preset, warnings_) : host::Extras();
        namer_.name_materials(text_);
        return text_;
    }

private:
    template <typename Settings> void add_each(const gd::Variant &list, std::map<size_t, host::Extras> &extras) {
        for (const gd::Variant &item : list.items()) {
            if (auto settings = Schema<Settings>::read(item, assets_)) {
                const size_t place = extras.size();
                extras[place] = add(*settings, item);
            }
        }
    }

    // Each add() gives the extras of its item.
    host::Extras add(LoftSettings &loft, const gd::Variant &resource) {
        loft.ground = loft.footing;
        loft.collider = loft.collider == collider_automatic ? SPLINELAY_COLLIDER_TRIANGLES : loft.collider;
        host::Loft &added = text_.input.lofts.emplace_back(static_cast<const host::Loft &>(loft));
        return gather_extras(resource, warnings_, &added.collider, true);
    }

    /// It is a layer's or a fill's.
    template <typename Settings> void name_meshes(Settings &layer) {
        layer.drop_idle_default(text_.input.settings.mode);
        layer.mesh = namer_.name_mesh(layer.source_mesh, mesh_names_, text_);
        bool has_hulls = brings_hulls(layer.source_mesh);
        for (PieceSettings &piece : layer.source_pieces) {
            piece.mesh = namer_.name_mesh(piece.source_mesh, mesh_names_, text_);
            piece.tag = piece.first_of_tag();
            has_hulls = has_hulls || brings_hulls(piece.source_mesh);
            layer.pieces.push_back(static_cast<const host::Piece &>(piece));
        }
        if (layer.collider == collider_automatic) {
            layer.collider = has_hulls ? SPLINELAY_COLLIDER_HULLS : SPLINELAY_COLLIDER_TRIANGLES;
        }
        layer.ground = if_on(layer.footing);
    }

    host::Extras add(FillSettings &fill, const gd::Variant &resource) {
        name_meshes(fill);
        host::Fill &added = text_.input.fills.emplace_back(static_cast<const host::Fill &>(fill));
        return gather_extras(resource, warnings_, &added.collider);
    }

    host::Extras add(LayerSettings &layer, const gd::Variant &resource) {
        name_meshes(layer);
        if (!layer.linking.between.empty()) {
            layer.link = layer.linking;
        }
        host::Layer &added = text_.input.layers.emplace_back(static_cast<const host::Layer &>(layer));
        return gather_extras(resource, warnings_, &added.collider, may_be_driven_on(added, text_.input));
    }

    host::Extras add(ActorRowSettings &row, const gd::Variant &resource) {
        row.actor_class = namer_.name_class(row.scene, text_);
        row.ground = if_on(row.footing);
        text_.input.actor_rows.push_back(static_cast<const host::ActorRow &>(row));
        return gather_extras(resource, warnings_);
    }

    AssetNamer &namer_;
    Namer mesh_names_{"mesh"};
    Assets &assets_;
    std::vector<std::string> &warnings_;
    host::Preset text_;
};

} // namespace

host::Preset read_preset(const PresetSettings &settings, const gd::Variant &preset, AssetNamer &namer,
                         std::vector<std::string> &warnings) {
    return Saver(namer, warnings).read(settings, preset);
}

PresetOutcome save_preset(const gd::Instance &preset, const std::string &path) {
    PresetOutcome outcome;
    host::Status status;
    AssetNamer namer(path);
    const PresetSettings settings = Schema<PresetSettings>::read(preset, namer.assets());
    const std::string text = read_preset(settings, preset.self(), namer, outcome.warnings).write(status);
    outcome.error = status.ok() ? replace_file(path, text).value_or("") : path + " is not saved: " + status.message;
    return outcome;
}

} // namespace splinelay::godot
