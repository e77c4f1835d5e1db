// Reads the lofts, layers, actor rows, fills, zones, channels and overrides of a node and its preset into the host's
// input.
#pragma once

#include "settings/settings.h"
#include "splinelay/host/inheritance.h"
#include "titles.h"

namespace splinelay::godot {

class StyleReader {
public:
    /// A layer, an actor row or a fill, as a piece's override names it.
    struct Placer {
        gd::Variant resource;
        std::string label;
        SplinelaySource list = SPLINELAY_SOURCE_LAYER;
        /// Zero if it is not laid.
        uint64_t id = 0;
    };

    explicit StyleReader(Assets &assets) : assets_(assets) {}

    /// Fills all of the input but its points and the spline's own settings. `node` is the Splinelay3D.
    void read(const gd::Variant &node, const SplineSettings &settings, host::Input &input);

    /// Gives the node's style as one preset, with its overrides applied. The node's own zones, channels, priority and
    /// steps are not in it.
    PresetSettings flatten(const SplineSettings &settings);

    // These are of the last reading.
    const std::vector<std::string> &warnings() const { return warnings_; }
    const Titles &titles() const { return titles_; }
    const std::vector<std::string> &zone_labels() const { return zone_labels_; }
    /// The first with this label.
    const Placer *placer_named(const std::string &label, SplinelaySource list) const;
    const Placer *placer_of(const SplinelayPieceKey &key) const;

private:
    template <typename Settings> struct Entry {
        Settings settings;
        gd::Variant resource;
        /// Such as `preset.layers[2] "Fence"`.
        std::string title;
        bool is_overridden = false;
    };

    /// By id: the mesh or scene of each layer or row, which stands in if the next reading finds none.
    template <typename Asset> struct LastGood { std::map<uint64_t, Asset> now, earlier; };

    /// Gives the preset's list with the node's on top, and `overrides` on top of both. `action` is what an entry of the
    /// node's does to the preset's namesake.
    template <typename Settings>
    std::vector<Entry<Settings>> read_lists(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                                            const std::string &property, SplinelayInheritAction action,
                                            const gd::Variant &overrides = {});
    template <typename Settings>
    std::vector<Settings> read_named(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                                     const std::string &property, SplinelaySource source);
    template <typename Asset>
    Asset or_last_good(Asset asset, LastGood<Asset> &memory, uint64_t id, const std::string &title,
                       const std::string &problem);

    template <typename Settings>
    gd::Variant flatten_lists(const SplineSettings &settings, gd::Variant PresetSettings::*list,
                              const std::string &property, const gd::Variant &overrides);

    /// Reads the mode, the priority, the clearing, the land and the preset's steps.
    void read_inherited(const SplineSettings &settings, host::Input &input);
    void read_land(const SplineSettings &settings, host::Input &input);
    void read_lofts(const SplineSettings &settings, host::Input &input);
    void read_layers(const SplineSettings &settings, host::Input &input);
    // Each `Settings` of these four is a layer's or a fill's.
    /// Gives it its meshes, collider and cells. False if it has nothing to lay.
    template <typename Settings>
    bool read_meshes(Settings &layer, const gd::Variant &resource, const std::string &title, host::Input &input);
    template <typename Settings> void read_pieces(Settings &layer, const std::string &title);
    template <typename Settings> void choose_collider(Settings &layer, const std::string &title, host::Input &input);
    template <typename Settings> void choose_cells(Settings &layer, const std::string &title, SplinelaySplineMode mode);
    void read_fills(const SplineSettings &settings, host::Input &input);
    void read_rows(const gd::Variant &node, const SplineSettings &settings, host::Input &input);
    void read_piece_overrides(const SplineSettings &settings, host::Input &input);
    std::shared_ptr<MeshAsset> load_mesh(const MeshSettings &settings, std::string &problem);

    Assets &assets_;
    std::vector<std::string> warnings_;
    Titles titles_;
    std::vector<std::string> zone_labels_;
    host::ZoneNames presets_zones_;
    std::vector<Placer> placers_;
    LastGood<std::shared_ptr<MeshAsset>> meshes_;
    LastGood<std::optional<gd::Variant>> scenes_;
};

} // namespace splinelay::godot
