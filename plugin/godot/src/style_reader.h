// Reads the layers and actor rows of a node and its preset into the host's input.
#pragma once

#include "settings/settings.h"

namespace splinelay::godot {

class StyleReader {
public:
    explicit StyleReader(Assets &assets) : assets_(assets) {}

    /// Fills the input's mode, layers and actor rows. `node` is the Splinelay3D.
    void read(const gd::Variant &node, const SplineSettings &settings, host::Input &input,
              std::vector<std::string> &warnings);

    /// The library counts a preset's layers and the node's as one list. These speak of them as the inspector does.
    std::string explain(const host::Warning &warning) const;
    std::string explain(const host::Status &status) const;

private:
    /// What one of the two lists needs to remember between readings.
    template <typename Asset> struct List {
        /// Such as `preset.layers[2] "Fence"`.
        std::vector<std::string> titles;
        /// By id: the mesh or scene of each, which stands in if the next reading finds none.
        std::map<uint64_t, Asset> assets, earlier_assets;
    };

    template <typename Settings, typename Asset, typename Item, typename Resolve>
    void read_list(const gd::Variant &resources, const std::string &property, List<Asset> &list,
                   std::vector<Item> &items, std::vector<std::string> &warnings, const Resolve &resolve);

    void use(LayerSettings &layer, const gd::Variant &resource, const std::shared_ptr<MeshAsset> &mesh);
    void use(ActorRowSettings &row, const gd::Variant &resource, const std::optional<gd::Variant> &scene);

    Assets &assets_;
    List<std::shared_ptr<MeshAsset>> layers_;
    List<std::optional<gd::Variant>> rows_;
};

} // namespace splinelay::godot
