// Puts the engine's assets in the place of those that a preset names. It is a visitor for AssetWalk.
#pragma once

#include "lend.h"
#include "splinelay/host/preset.h"

namespace splinelay::host {

// It asks the engine for each asset once, and only if the style uses it.
class AssetMatcher {
public:
    AssetMatcher(const Preset &preset, const PresetAssets &assets) : preset_(preset), assets_(assets) {}

    Status status;

    void on_mesh(Mesh &mesh) {
        const PresetMesh *named = mesh ? preset_.find(mesh) : nullptr;
        if (named == nullptr || !status.ok()) {
            return;
        }
        Mesh &own = meshes_.try_emplace(named, named->mesh).first->second;
        if (own.form() == MeshForm::stand_in) {
            own = assets_.mesh ? assets_.mesh(*named) : Mesh();
        }
        if (!own) {
            status = invalid("meshes[" + std::to_string(named - preset_.meshes.data()) + "]",
                             "expected a mesh of the engine's for \"" + named->name + "\", found none");
        }
        mesh = own;
    }
    void on_material(SplinelayHandle &handle) { match(handle, preset_.materials, assets_.material, materials_); }
    void on_class(SplinelayHandle &handle) { match(handle, preset_.classes, assets_.actor_class, classes_); }

private:
    using Matched = std::map<SplinelayHandle, SplinelayHandle>;

    static void match(SplinelayHandle &handle, const std::map<SplinelayHandle, std::string> &names,
                      const PresetAssets::FindHandle &find, Matched &matched) {
        const auto name = names.find(handle);
        if (!find || name == names.end()) {
            return;
        }
        const auto [entry, is_new] = matched.try_emplace(handle);
        if (is_new) {
            entry->second = find(name->second);
        }
        handle = entry->second;
    }

    const Preset &preset_;
    const PresetAssets &assets_;
    std::map<const PresetMesh *, Mesh> meshes_;
    Matched materials_;
    Matched classes_;
};

} // namespace splinelay::host
