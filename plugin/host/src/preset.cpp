#include "splinelay/host/preset.h"

#include "asset_walk.h"
#include "bind.h"
#include "bound_steps.h"
#include "preset_adopter.h"
#include "splinelay/host/hash.h"
#include "splinelay/host/inheritance.h"

#include <cctype>

namespace splinelay::host {
namespace {

using PresetName = Defaulted<SplinelayPresetName, splinelay_preset_name_init>;

std::vector<PresetName> names_of(const std::map<SplinelayHandle, std::string> &names) {
    std::vector<PresetName> result;
    for (const auto &[handle, name] : names) {
        result.emplace_back().handle = handle;
        result.back().name = name.c_str();
    }
    return result;
}

Extras &extras_of(Preset &preset, SplinelayExtraOwner owner, size_t index) {
    switch (owner) {
    case SPLINELAY_EXTRA_OWNER_LOFT:
        return preset.loft_extras[index];
    case SPLINELAY_EXTRA_OWNER_LAYER:
        return preset.layer_extras[index];
    case SPLINELAY_EXTRA_OWNER_ACTOR_ROW:
        return preset.actor_row_extras[index];
    case SPLINELAY_EXTRA_OWNER_FILL:
        return preset.fill_extras[index];
    default:
        return preset.extras;
    }
}

// They point into the preset.
std::vector<PresetExtra> all_extras(const Preset &preset) {
    std::vector<PresetExtra> result;
    const auto add = [&result](SplinelayExtraOwner owner, size_t index, const Extras &extras) {
        for (const auto &[key, value] : extras) {
            PresetExtra &extra = result.emplace_back();
            extra.owner = owner;
            extra.index = static_cast<uint32_t>(index);
            extra.key = key.c_str();
            extra.value = value.c_str();
        }
    };
    const auto add_list = [&add](SplinelayExtraOwner owner, const std::map<size_t, Extras> &list) {
        for (const auto &[index, extras] : list) {
            add(owner, index, extras);
        }
    };
    add(SPLINELAY_EXTRA_OWNER_PRESET, 0, preset.extras);
    add_list(SPLINELAY_EXTRA_OWNER_LOFT, preset.loft_extras);
    add_list(SPLINELAY_EXTRA_OWNER_LAYER, preset.layer_extras);
    add_list(SPLINELAY_EXTRA_OWNER_ACTOR_ROW, preset.actor_row_extras);
    add_list(SPLINELAY_EXTRA_OWNER_FILL, preset.fill_extras);
    return result;
}

// An editor shows a layer or fill without randomness as having none, and not as having the defaults.
template <typename Item> void drop_default_random(std::vector<Item> &items) {
    for (Item &item : items) {
        if (item.random && Hash().add(*item.random).value() == Hash().add(Random()).value()) {
            item.random.reset();
        }
    }
}

} // namespace

bool Preset::is_dagor_class(const std::string &name) {
    std::string ending = name.substr(name.size() - std::min<size_t>(name.size(), 4));
    std::transform(ending.begin(), ending.end(), ending.begin(), [](unsigned char c) { return std::tolower(c); });
    return ending == ".blk";
}

Preset Preset::read(std::string_view bytes, const std::string &name, Status &status, const ReadInclude &read_include,
                    Disabled disabled) {
    Includes includes{read_include, {}};
    Defaulted<SplinelayPresetReadDef, splinelay_preset_read_def_init> how;
    how.format = is_dagor_class(name) ? SPLINELAY_PRESET_FORMAT_DAGOR : SPLINELAY_PRESET_FORMAT_TOML;
    how.name = name.c_str();
    how.read_include = read_include ? Includes::find : nullptr;
    how.user = &includes;
    how.lists_disabled = disabled == Disabled::listed ? 1 : 0;
    SplinelayPreset *raw = nullptr;
    status.status = splinelay_preset_read(bytes.data(), bytes.size(), &how, &raw, &status);
    return adopt_preset(PresetHandle(raw));
}

Preset adopt_preset(const PresetHandle &made) {
    const SplinelayPreset *raw = made.get();
    PresetAdopter adopter{made};
    SplinelayPresetDef def{};
    splinelay_preset_def(raw, &def, sizeof def, nullptr);

    Preset preset;
    preset.warnings = warnings_of(raw, splinelay_preset_warning_count, splinelay_preset_warning);
    Input &input = preset.input;
    input.settings.mode = def.mode;
    input.settings.priority = def.priority;
    adopter.adopt(input.lofts, def.lofts, def.loft_count, def.loft_stride);
    adopter.adopt(input.layers, def.layers, def.layer_count, def.layer_stride);
    adopter.adopt(input.actor_rows, def.actor_rows, def.actor_row_count, def.actor_row_stride);
    adopter.adopt(input.fills, def.fills, def.fill_count, def.fill_stride);
    adopter.adopt(input.zones, def.zones, def.zone_count, def.zone_stride);
    adopter.adopt(input.channels, def.channels, def.channel_count, def.channel_stride);
    adopter.adopt(input.clearing, def.clearing);
    std::optional<Land> land;
    adopter.adopt(land, def.land);
    input.land = land.value_or(Land());
    adopter.adopt(input.steps, def.steps, def.step_count, def.step_stride);
    adopter.adopt(preset.meshes, def.meshes, def.mesh_count, def.mesh_stride);
    for (PresetMesh &named : preset.meshes) {
        named.stand_in = named.mesh;
    }
    drop_default_random(input.layers);
    drop_default_random(input.fills);
    input.optional_zones = zone_names(input);
    const auto read_names = [&adopter](auto &names, const SplinelayPresetName *first, uint32_t count, uint32_t stride) {
        std::vector<PresetName> list;
        adopter.adopt(list, first, count, stride);
        for (const PresetName &named : list) {
            names[named.handle] = named.name;
        }
    };
    read_names(preset.materials, def.materials, def.material_count, def.material_stride);
    read_names(preset.classes, def.classes, def.class_count, def.class_stride);
    std::vector<PresetExtra> extras;
    adopter.adopt(extras, def.extras, def.extra_count, def.extra_stride);
    for (const PresetExtra &extra : extras) {
        extras_of(preset, extra.owner, extra.index)[extra.key] = extra.value;
    }
    return preset;
}

std::string Preset::write(Status &status) const {
    const PresetHandle made = create_preset(*this, status);
    return made ? splinelay_preset_text(made.get()) : "";
}

PresetHandle create_preset(const Preset &preset, Status &status) {
    Input style = preset.input;
    const StandInReplacer replacer{preset};
    AssetWalk walk(replacer);
    walk.walk(style.layers);
    walk.walk(style.fills);
    style.bind();
    std::vector<PresetMesh> named_meshes = preset.meshes;
    const std::vector<PresetName> material_names = names_of(preset.materials);
    const std::vector<PresetName> class_names = names_of(preset.classes);
    const std::vector<PresetExtra> raw_extras = all_extras(preset);
    const BoundSteps steps(style.steps);

    Defaulted<SplinelayPresetDef, splinelay_preset_def_init> def;
    def.mode = style.settings.mode;
    def.priority = style.settings.priority;
    lend(style.lofts, def.lofts, def.loft_count, def.loft_stride);
    lend(style.layers, def.layers, def.layer_count, def.layer_stride);
    lend(style.actor_rows, def.actor_rows, def.actor_row_count, def.actor_row_stride);
    lend(style.fills, def.fills, def.fill_count, def.fill_stride);
    lend(style.zones, def.zones, def.zone_count, def.zone_stride);
    lend(style.channels, def.channels, def.channel_count, def.channel_stride);
    def.clearing = style.clearing ? &*style.clearing : nullptr;
    def.land = &style.land;
    lend(steps.list(), def.steps, def.step_count, def.step_stride);
    point_at(named_meshes, def.meshes, def.mesh_count, def.mesh_stride);
    lend(material_names, def.materials, def.material_count, def.material_stride);
    lend(class_names, def.classes, def.class_count, def.class_stride);
    lend(raw_extras, def.extras, def.extra_count, def.extra_stride);
    SplinelayPreset *raw = nullptr;
    status.status = splinelay_preset_create(&def, &raw, &status);
    return PresetHandle(raw);
}

const PresetMesh *Preset::find(const Mesh &mesh) const {
    const auto found = std::find_if(meshes.begin(), meshes.end(), [&](const PresetMesh &named) {
        return named.mesh.get() == mesh.get() || (mesh && named.stand_in.get() == mesh.get());
    });
    return found != meshes.end() ? &*found : nullptr;
}

} // namespace splinelay::host
