// Takes presets, and the settings that stand beside them in a scene, to and from the C ABI.
#pragma once

#include "lend.h"
#include "splinelay/host/preset.h"

namespace splinelay::host {

using PresetHandle = Shared<SplinelayPreset, splinelay_preset_free>;
using PresetExtra = Defaulted<SplinelayPresetExtra, splinelay_preset_extra_init>;

// The reverse of each type's bind(): copies a C struct, and all that it points to, into the type that owns it.
class PresetAdopter {
public:
    explicit PresetAdopter(PresetHandle owner) : owner_(std::move(owner)) {}

    template <typename Item, typename Raw>
    void adopt(std::vector<Item> &items, const Raw *first, uint32_t count, uint32_t stride) {
        items.resize(count);
        for (size_t i = 0; i < count; ++i) {
            adopt(items[i], reinterpret_cast<const Raw *>(reinterpret_cast<const char *>(first) + i * stride));
        }
    }

    template <typename Item, typename Raw> void adopt(std::optional<Item> &item, const Raw *raw) {
        if (raw != nullptr) {
            adopt(item.emplace(), raw);
        }
    }

private:
    template <typename Item> void adopt(Item &item, const typename Item::Raw *raw) {
        static_cast<typename Item::Raw &>(item) = *raw;
        // A later library's struct may be longer than our copy of it.
        item.size = sizeof *raw;
        Item::for_each_owned([&](auto member, auto... fields) { adopt(item.*member, raw->*fields...); });
    }

    template <typename Item> void adopt(std::vector<Item> &items, const Item *first, uint32_t count) {
        items = copy_of(first, count);
    }

    static void adopt(std::string &text, const char *raw) { text = raw; }

    void adopt(Mesh &mesh, const SplinelayMesh *raw) const {
        mesh = Mesh(const_cast<SplinelayMesh *>(raw), owner_);
        mesh.form_ = raw != nullptr ? MeshForm::stand_in : MeshForm::with_parts;
    }

    static void adopt(ZoneFilter &zones, const SplinelayZoneFilter *raw) {
        zones.only.assign(raw->only, raw->only + raw->only_count);
        zones.except.assign(raw->except, raw->except + raw->except_count);
    }

    static void adopt(Names &names, const char *const *first, uint32_t count) {
        names.list.assign(first, first + count);
    }

    static void adopt(Step &step, const SplinelayShapeStep *raw) {
        step.kind = raw->kind;
        step.enabled = raw->enabled != 0;
        for (const SplinelayShapeStepSetting &setting : copy_of(raw->settings, raw->setting_count)) {
            step.settings.push_back({setting.name, copy_of(setting.values, setting.value_count)});
        }
    }

    PresetHandle owner_;
};

// Points a style at the meshes that have replaced the preset's stand-ins.
struct StandInReplacer {
    const Preset &preset;

    void on_mesh(Mesh &mesh) const {
        if (const PresetMesh *named = mesh.form() == MeshForm::stand_in ? preset.find(mesh) : nullptr) {
            mesh = named->mesh;
        }
    }
    static void on_material(SplinelayHandle /*material*/) {}
    static void on_class(SplinelayHandle /*actor_class*/) {}
};

// Copies all that the preset says. Its stand-ins keep `made` alive.
Preset adopt_preset(const PresetHandle &made);
// The result is empty on failure.
PresetHandle create_preset(const Preset &preset, Status &status);

// Keeps a linked file's bytes until the library has copied them.
struct Includes {
    const Preset::ReadInclude &read;
    std::optional<std::string> last;

    static uint32_t find(void *user, const char *path, const void **bytes, size_t *byte_count) {
        Includes &self = *static_cast<Includes *>(user);
        self.last = self.read(path);
        *bytes = self.last ? self.last->data() : nullptr;
        *byte_count = self.last ? self.last->size() : 0;
        return self.last ? 1 : 0;
    }
};

} // namespace splinelay::host
