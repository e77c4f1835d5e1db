#include "splinelay/host/scene_file.h"

#include "asset_matcher.h"
#include "asset_walk.h"
#include "bind.h"
#include "preset_adopter.h"

#include <deque>

namespace splinelay::host {
namespace {

using SceneHandle = Shared<SplinelayScene, splinelay_scene_free>;
using RawAttachment = Defaulted<SplinelaySceneAttachment, splinelay_scene_attachment_init>;
using RawPreset = Defaulted<SplinelayScenePreset, splinelay_scene_preset_init>;
using RawSpline = Defaulted<SplinelaySceneSpline, splinelay_scene_spline_init>;

template <typename Item> Item adopted(PresetAdopter &adopter, const typename Item::Raw *raw) {
    std::optional<Item> item;
    adopter.adopt(item, raw);
    return item.value_or(Item());
}

// Inputs find each other by name, so a target that has none takes the one that the scene file calls it by.
std::optional<Attachment> attachment_of(const SplinelaySceneAttachment *raw, std::vector<SceneSpline> &splines) {
    if (raw == nullptr) {
        return std::nullopt;
    }
    std::string &name = splines[raw->spline_index].input.name;
    if (name.empty()) {
        name = "spline_" + std::to_string(raw->spline_index);
    }
    return Attachment{name, raw->at, raw->offset};
}

std::vector<SceneSpline> adopt_splines(PresetAdopter &adopter, const SplinelaySceneDef &def) {
    std::vector<RawSpline> raws;
    adopter.adopt(raws, def.splines, def.spline_count, def.spline_stride);
    std::vector<SceneSpline> splines(raws.size());
    for (size_t i = 0; i < raws.size(); ++i) {
        const RawSpline &raw = raws[i];
        Input &input = splines[i].input;
        input.name = raw.name;
        input.settings = adopted<SplineSettings>(adopter, raw.settings);
        adopter.adopt(input.points, raw.points, raw.point_count, raw.point_stride);
        adopter.adopt(input.zones, raw.zones, raw.zone_count, raw.zone_stride);
        adopter.adopt(input.channels, raw.channels, raw.channel_count, raw.channel_stride);
        adopter.adopt(input.overrides, raw.overrides, raw.override_count, raw.override_stride);
        if (raw.has_preset != 0) {
            splines[i].preset = raw.preset_index;
        }
        std::vector<PresetExtra> extras;
        adopter.adopt(extras, raw.extras, raw.extra_count, raw.extra_stride);
        for (const PresetExtra &extra : extras) {
            splines[i].extras[extra.key] = extra.value;
        }
    }
    for (size_t i = 0; i < raws.size(); ++i) {
        splines[i].input.start_on = attachment_of(raws[i].start_on, splines);
        splines[i].input.end_on = attachment_of(raws[i].end_on, splines);
    }
    return splines;
}

// The C structs of a scene's splines. They point into this, and into the splines.
class BoundSplines {
public:
    explicit BoundSplines(std::vector<SceneSpline> &splines) {
        for (uint32_t i = 0; i < splines.size(); ++i) {
            places_.try_emplace(splines[i].input.name, i);
        }
        for (SceneSpline &spline : splines) {
            add(spline);
        }
    }

    const std::vector<RawSpline> &list() const { return list_; }

private:
    void add(SceneSpline &spline) {
        Input &input = spline.input;
        RawSpline &raw = list_.emplace_back();
        raw.name = input.name.c_str();
        raw.settings = &input.settings;
        raw.has_preset = spline.preset ? 1 : 0;
        raw.preset_index = static_cast<uint32_t>(spline.preset.value_or(0));
        lend(input.points, raw.points, raw.point_count, raw.point_stride);
        point_at(input.zones, raw.zones, raw.zone_count, raw.zone_stride);
        point_at(input.channels, raw.channels, raw.channel_count, raw.channel_stride);
        point_at(input.overrides, raw.overrides, raw.override_count, raw.override_stride);
        raw.start_on = bind(input.start_on);
        raw.end_on = bind(input.end_on);
        std::vector<PresetExtra> &extras = extras_.emplace_back();
        for (const auto &[key, value] : spline.extras) {
            extras.emplace_back().key = key.c_str();
            extras.back().value = value.c_str();
        }
        lend(extras, raw.extras, raw.extra_count, raw.extra_stride);
    }

    const SplinelaySceneAttachment *bind(const std::optional<Attachment> &end) {
        if (!end || end->spline.empty() || places_.count(end->spline) == 0) {
            return nullptr;
        }
        RawAttachment &raw = attachments_.emplace_back();
        raw.spline_index = places_[end->spline];
        raw.at = end->at;
        raw.offset = end->offset;
        return &raw;
    }

    std::map<std::string, uint32_t> places_;
    std::vector<RawSpline> list_;
    std::deque<RawAttachment> attachments_;
    std::deque<std::vector<PresetExtra>> extras_;
};

// Puts each of `own` in the place of its namesake, or else at the end.
template <typename Item> void replace_by_name(std::vector<Item> &items, const std::vector<Item> &own) {
    for (const Item &item : own) {
        const auto is_namesake = [&item](const Item &other) { return other.name == item.name; };
        const auto namesake = std::find_if(items.begin(), items.end(), is_namesake);
        (namesake != items.end() ? *namesake : items.emplace_back()) = item;
    }
}

} // namespace

SavedPointIds SceneSpline::point_ids() const {
    SavedPointIds saved;
    for (const Point &point : input.points) {
        saved.ids.push_back(point.id);
    }
    return saved;
}

SceneFile SceneFile::read(const World &world, std::string_view bytes, const std::string &name, Status &status,
                          const Preset::ReadInclude &read_file, const Level &level) {
    // A level asks its actors' engines for any other ground, and no actor is at work here.
    return read(world, bytes, name, status, read_file, level.terrain_grid() ? level.handle() : LevelHandle());
}

SceneFile SceneFile::read(const World &world, std::string_view bytes, const std::string &name, Status &status,
                          const Preset::ReadInclude &read_file, const LevelHandle &level) {
    Includes files{read_file, {}};
    Defaulted<SplinelaySceneReadDef, splinelay_scene_read_def_init> how;
    how.name = name.c_str();
    how.read_file = read_file ? Includes::find : nullptr;
    how.user = &files;
    how.level = level.get();
    SplinelayScene *raw = nullptr;
    status.status = splinelay_scene_read(world.get(), bytes.data(), bytes.size(), &how, &raw, &status);
    if (!status.ok()) {
        return {};
    }
    const SceneHandle made(raw);
    const auto share = [&made](const SplinelayPreset *preset) {
        return PresetHandle(const_cast<SplinelayPreset *>(preset), made);
    };
    SplinelaySceneDef def{};
    splinelay_scene_def(raw, &def, sizeof def, nullptr);
    PresetAdopter adopter(share(def.assets));

    SceneFile scene;
    std::vector<RawPreset> presets;
    adopter.adopt(presets, def.presets, def.preset_count, def.preset_stride);
    for (const RawPreset &preset : presets) {
        scene.presets.push_back({preset.name, adopt_preset(share(preset.preset))});
    }
    scene.splines = adopt_splines(adopter, def);
    scene.network = adopted<Network>(adopter, def.network);
    adopter.adopt(scene.ground, def.ground);
    scene.assets = adopt_preset(share(def.assets));
    scene.carried = def.carried;
    scene.warnings = warnings_of(raw, splinelay_scene_warning_count, splinelay_scene_warning);
    return scene;
}

bool SceneFile::lacks_ground() const {
    return std::any_of(warnings.begin(), warnings.end(), [](const Warning &it) { return it.code == "no_ground"; });
}

std::string SceneFile::write(const World &world, Status &status) const {
    std::vector<PresetHandle> made_presets;
    std::vector<RawPreset> raw_presets;
    for (const ScenePreset &named : presets) {
        made_presets.push_back(create_preset(named.preset, status));
        if (!status.ok()) {
            status = invalid("presets." + named.name, status.message);
            return {};
        }
        raw_presets.emplace_back().name = named.name.c_str();
        raw_presets.back().preset = made_presets.back().get();
    }
    const PresetHandle made_assets = create_preset(assets, status);
    if (!status.ok()) {
        return {};
    }

    std::vector<SceneSpline> own_splines = splines;
    Network own_network = network;
    std::optional<SceneGround> own_ground = ground;
    const StandInReplacer replacer{assets};
    AssetWalk walk(replacer);
    walk.walk(own_network);
    for (SceneSpline &spline : own_splines) {
        walk.walk(spline.input.overrides);
    }
    const BoundSplines bound(own_splines);
    Defaulted<SplinelaySceneDef, splinelay_scene_def_init> def;
    lend(bound.list(), def.splines, def.spline_count, def.spline_stride);
    lend(raw_presets, def.presets, def.preset_count, def.preset_stride);
    point_at(own_network, def.network);
    point_at(own_ground, def.ground);
    def.assets = made_assets.get();
    def.carried = carried.c_str();
    SplinelayScene *raw = nullptr;
    status.status = splinelay_scene_create(world.get(), &def, &raw, &status);
    const SceneHandle made(raw);
    const char *text = "";
    if (made) {
        status.status = splinelay_scene_text(raw, &text, &status);
    }
    return text;
}

SceneFile::Loaded SceneFile::load(PresetAssets find, Status &status) const {
    // Each preset counts its own handles from 1, so they mean nothing across a scene.
    const PresetAssets::FindHandle none = [](const std::string & /*name*/) { return SplinelayHandle{0}; };
    find.material = find.material ? find.material : none;
    find.actor_class = find.actor_class ? find.actor_class : none;
    std::vector<Input> styles(presets.size());
    for (size_t i = 0; i < presets.size(); ++i) {
        status = set_preset(styles[i], presets[i].preset, find);
        if (!status.ok()) {
            return {};
        }
    }
    AssetMatcher matcher(assets, find);
    AssetWalk walk(matcher);
    Loaded loaded{{}, network};
    walk.walk(loaded.network);
    for (const SceneSpline &spline : splines) {
        const bool has_style = spline.preset && *spline.preset < styles.size();
        Input &input = loaded.inputs.emplace_back(has_style ? styles[*spline.preset] : Input());
        input.name = spline.input.name;
        input.settings = spline.input.settings;
        input.points = spline.input.points;
        input.overrides = spline.input.overrides;
        input.start_on = spline.input.start_on;
        input.end_on = spline.input.end_on;
        replace_by_name(input.zones, spline.input.zones);
        replace_by_name(input.channels, spline.input.channels);
        walk.walk(input.overrides);
    }
    status = matcher.status;
    return status.ok() ? loaded : Loaded();
}

} // namespace splinelay::host
