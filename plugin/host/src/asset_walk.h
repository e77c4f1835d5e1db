// Visits the meshes, materials and actor classes that settings refer to, however deep they lie.
#pragma once

#include "splinelay/host/setting_types.h"

namespace splinelay::host {

template <typename Item, typename = void> inline constexpr bool has_material = false;
template <typename Item> inline constexpr bool has_material<Item, std::void_t<decltype(Item::material)>> = true;

// The visitor has on_mesh(), on_material() and on_class(). Each takes a reference, and may change the asset.
template <typename Visitor> class AssetWalk {
public:
    explicit AssetWalk(Visitor &visitor) : visitor_(visitor) {}

    template <typename Item> void walk(std::vector<Item> &items) {
        for (Item &item : items) {
            walk(item);
        }
    }
    template <typename Item> void walk(std::optional<Item> &item) {
        if (item) {
            walk(*item);
        }
    }
    template <typename Item> void walk([[maybe_unused]] Item &item) {
        if constexpr (has_material<Item>) {
            visitor_.on_material(item.material);
        }
        if constexpr (std::is_same_v<Item, ActorRow>) {
            visitor_.on_class(item.actor_class);
        }
        if constexpr (is_setting<Item>) {
            Item::for_each_owned([&](auto member, auto...) { walk(item.*member); });
        }
    }
    void walk(Mesh &mesh) { visitor_.on_mesh(mesh); }
    // Every list of handles in the settings is one of materials.
    void walk(std::vector<SplinelayHandle> &materials) {
        for (SplinelayHandle &material : materials) {
            visitor_.on_material(material);
        }
    }

private:
    Visitor &visitor_;
};

} // namespace splinelay::host
