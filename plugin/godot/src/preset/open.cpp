// A TOML preset or a Dagor class as resources. The schemas set the properties, and a matcher finds the assets.
#include "files.h"
#include "gd/packed.h"
#include "preset/extras.h"
#include "preset/matcher.h"
#include "preset/preset.h"
#include "settings/format.h"
#include "settings/settings.h"
#include "settings/steps.h"
#include "splinelay/host/preset.h"

#include <tuple>

namespace splinelay::godot {
namespace {

/// The library's limit, checked here before the file is in memory.
constexpr int64_t most_mib = 64;

gd::Variant text_of(uint32_t character) {
    const gd::Variant codes = gd::pack<int32_t>(1, [&](int32_t *code) { *code = static_cast<int32_t>(character); });
    return character == 0 ? "" : codes.call("to_byte_array").call("get_string_from_utf32");
}

/// The library gives a clearing even if the file has none.
bool is_set(const host::Clearing &clearing) {
    const auto all = [](const host::Clearing &one) {
        return std::tie(one.width, one.fuzz, one.generated_width, one.height, one.depth, one.zones.only,
                        one.zones.except);
    };
    return all(clearing) != all(host::Clearing());
}

class Opener {
public:
    Opener(const host::Preset &text, AssetMatcher &matcher, std::vector<std::string> &warnings)
        : text_(text), matcher_(matcher), warnings_(warnings) {}

    void write_into(gd::Instance &preset) {
        match_assets();
        const host::Input &input = text_.input;
        PresetSettings settings;
        settings.format = newest_format;
        settings.mode = input.settings.mode;
        settings.priority = input.settings.priority;
        settings.lofts = resources_of(input.lofts);
        settings.layers = resources_of(input.layers);
        settings.actor_rows = resources_of(input.actor_rows);
        settings.fills = resources_of(input.fills);
        settings.zones = resources_of(input.zones);
        settings.channels = resources_of(input.channels);
        settings.clearing = input.clearing && is_set(*input.clearing) ? input.clearing : std::nullopt;
        settings.land = input.land;
        settings.steps = gd::Variant::construct(gd::Type::array);
        for (const host::Step &step : input.steps) {
            settings.steps.call("append", make_step(step));
        }
        apply_each(settings.lofts, text_.loft_extras, [](size_t) { return true; });
        apply_each(settings.layers, text_.layer_extras,
                   [&](size_t index) { return may_be_driven_on(input.layers[index], input); });
        apply_each(settings.actor_rows, text_.actor_row_extras, [](size_t) { return false; });
        apply_each(settings.fills, text_.fill_extras, [](size_t) { return false; });
        apply_extras(preset.self(), matcher_.to_keep(text_.extras), warnings_);
        remember_names(preset.self(), names_);
        Schema<PresetSettings>::write(settings, assets_, preset);
    }

private:
    void apply_each(const gd::Variant &resources, std::map<size_t, host::Extras> extras,
                    const std::function<bool(size_t)> &may_be_driven_on) {
        const std::vector<gd::Variant> items = resources.items();
        for (size_t index = 0; index < items.size(); ++index) {
            apply_extras(items[index], extras[index], warnings_, may_be_driven_on(index));
        }
    }

    void match_assets() {
        for (const host::PresetMesh &named : text_.meshes) {
            meshes_[named.mesh.get()] = matcher_.mesh(named, text_.extras, names_);
        }
        matcher_.find_materials(text_, assets_, names_);
        for (const auto &[handle, name] : text_.classes) {
            scenes_[handle] = matcher_.actor_scene(name);
            names_.push_back({scenes_[handle], name, "", ""});
        }
    }

    template <typename Item> gd::Variant resources_of(const std::vector<Item> &items) {
        gd::Variant array = gd::Variant::construct(gd::Type::array);
        for (const Item &item : items) {
            array.call("append", Schema<decltype(settings_of(item))>::make_resource(settings_of(item), assets_));
        }
        return array;
    }

    static host::Zone settings_of(const host::Zone &zone) { return zone; }
    static host::Channel settings_of(const host::Channel &channel) { return channel; }

    static LoftSettings settings_of(const host::Loft &loft) {
        LoftSettings settings;
        static_cast<host::Loft &>(settings) = loft;
        settings.footing = loft.ground.value_or(settings.footing);
        return settings;
    }

    /// It is a layer's or a fill's.
    template <typename Settings, typename Own> Settings with_meshes(const Own &own) {
        Settings settings;
        static_cast<Own &>(settings) = own;
        settings.source_mesh = meshes_[own.mesh.get()];
        settings.footing = own.ground.value_or(settings.footing);
        for (const host::Piece &piece : own.pieces) {
            settings.source_pieces.push_back({piece, meshes_[piece.mesh.get()], {}, text_of(piece.tag)});
        }
        // Saving leaves Godot's default out where it does nothing.
        if (own.cell_size == 0 && !settings.has_rigid_pieces(text_.input.settings.mode)) {
            settings.cell_size = Settings().cell_size;
        }
        return settings;
    }

    LayerSettings settings_of(const host::Layer &layer) {
        auto settings = with_meshes<LayerSettings>(layer);
        settings.linking = layer.link.value_or(settings.linking);
        return settings;
    }

    FillSettings settings_of(const host::Fill &fill) { return with_meshes<FillSettings>(fill); }

    ActorRowSettings settings_of(const host::ActorRow &row) {
        ActorRowSettings settings;
        static_cast<host::ActorRow &>(settings) = row;
        settings.scene = scenes_[row.actor_class];
        settings.footing = row.ground.value_or(settings.footing);
        return settings;
    }

    const host::Preset &text_;
    AssetMatcher &matcher_;
    std::vector<std::string> &warnings_;
    Assets assets_;
    std::map<const SplinelayMesh *, MeshSettings> meshes_;
    std::map<SplinelayHandle, gd::Variant> scenes_;
    std::vector<NamedAsset> names_;
};

/// A class in the project may include any of the project's files, and any other only those in its own folder.
host::Preset read_class(const std::string &bytes, const std::string &path, host::Status &status) {
    const std::string project = "res://";
    const std::string local = localized(path);
    const bool is_in_project = local.rfind(project, 0) == 0;
    const std::string root = is_in_project ? project : gd::Variant(path).call("get_base_dir").to_string();
    const auto read_include = [&](const std::string &include) -> std::optional<std::string> {
        const std::string file = is_in_project ? project + include : include;
        std::string found;
        return lies_in(file, root) && !read_file(file, "a class", most_mib, found) ? std::optional(found)
                                                                                   : std::nullopt;
    };
    return host::Preset::read(bytes, is_in_project ? local.substr(project.size()) : path, status, read_include);
}

} // namespace

void write_preset(const host::Preset &text, AssetMatcher &matcher, gd::Instance &preset,
                  std::vector<std::string> &warnings) {
    Opener(text, matcher, warnings).write_into(preset);
}

PresetOutcome open_preset(gd::Instance &preset, const std::string &path) {
    std::string bytes;
    if (const auto problem = read_file(path, "a preset", most_mib, bytes)) {
        return {*problem, {}};
    }
    host::Status status;
    const host::Preset text = host::Preset::is_dagor_class(path)
                                  ? read_class(bytes, path, status)
                                  : host::Preset::read(bytes, path, status, nullptr, host::Disabled::listed);
    if (!status.ok()) {
        return {status.message, {}};
    }
    PresetOutcome outcome;
    for (const host::Warning &warning : text.warnings) {
        outcome.warnings.push_back(warning.message);
    }
    AssetMatcher matcher(path, text.extras, AssetMatcher::Paths::as_written, outcome.warnings);
    write_preset(text, matcher, preset, outcome.warnings);
    return outcome;
}

} // namespace splinelay::godot
