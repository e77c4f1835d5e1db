// Gives an input a preset's style, with the engine's assets in place of the preset's names.
#include "splinelay/host/preset.h"

#include "asset_matcher.h"
#include "asset_walk.h"
#include "splinelay/host/inheritance.h"

namespace splinelay::host {
namespace {

template <typename Item>
std::vector<Item> enabled_among(const std::vector<Item> &items, const std::map<size_t, Extras> &extras) {
    std::vector<Item> enabled;
    for (size_t i = 0; i < items.size(); ++i) {
        const auto own = extras.find(i);
        if (own == extras.end() || own->second.count("enabled") == 0 || own->second.at("enabled") != "false") {
            enabled.push_back(items[i]);
        }
    }
    return enabled;
}

} // namespace

Status set_preset(Input &input, const Preset &preset, const PresetAssets &assets) {
    const Input &style = preset.input;
    std::vector<Loft> lofts = enabled_among(style.lofts, preset.loft_extras);
    std::vector<Layer> layers = enabled_among(style.layers, preset.layer_extras);
    std::vector<ActorRow> actor_rows = enabled_among(style.actor_rows, preset.actor_row_extras);
    std::vector<Fill> fills = enabled_among(style.fills, preset.fill_extras);
    Land land = style.land;

    AssetMatcher matcher(preset, assets);
    AssetWalk walk(matcher);
    walk.walk(lofts);
    walk.walk(layers);
    walk.walk(actor_rows);
    walk.walk(fills);
    walk.walk(land);
    if (!matcher.status.ok()) {
        return matcher.status;
    }

    input.lofts = std::move(lofts);
    input.layers = std::move(layers);
    input.actor_rows = std::move(actor_rows);
    input.fills = std::move(fills);
    input.land = std::move(land);
    input.zones = style.zones;
    input.channels = style.channels;
    input.clearing = style.clearing;
    input.steps = style.steps;
    input.settings.mode = style.settings.mode;
    input.settings.priority = style.settings.priority;
    input.optional_zones = zone_names(input);
    return {};
}

} // namespace splinelay::host
