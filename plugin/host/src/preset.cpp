#include "splinelay/host/preset.h"

#include "lend.h"
#include "splinelay/host/hash.h"

#include <cctype>

namespace splinelay::host {
namespace {

using PresetHandle = Shared<SplinelayPreset, splinelay_preset_free>;
using PresetName = Defaulted<SplinelayPresetName, splinelay_preset_name_init>;
using PresetExtra = Defaulted<SplinelayPresetExtra, splinelay_preset_extra_init>;

// The reverse of each type's bind(): copies a C struct, and all that it points to, into the type that owns it.
class Adopter {
public:
    explicit Adopter(PresetHandle owner) : owner_(std::move(owner)) {}

    template <typename Item, typename Raw>
    void list(std::vector<Item> &items, const Raw *first, uint32_t count, uint32_t stride) {
        items.resize(count);
        for (size_t i = 0; i < count; ++i) {
            adopt(items[i], *reinterpret_cast<const Raw *>(reinterpret_cast<const char *>(first) + i * stride));
        }
    }

    template <typename Item, typename Raw> void maybe(std::optional<Item> &item, const Raw *raw) {
        if (raw != nullptr) {
            adopt(item.emplace(), *raw);
        }
    }

private:
    template <typename Item, typename Raw> void adopt(Item &item, const Raw &raw) {
        static_cast<Raw &>(item) = raw;
        // A later library's struct may be longer than our copy of it.
        item.size = sizeof raw;
        follow(item, raw);
    }

    Mesh mesh_of(const SplinelayMesh *mesh) const { return Mesh(const_cast<SplinelayMesh *>(mesh), owner_); }

    static void filter(ZoneFilter &zones, const SplinelayZoneFilter *raw) {
        if (raw != nullptr) {
            zones.only.assign(raw->only, raw->only + raw->only_count);
            zones.except.assign(raw->except, raw->except + raw->except_count);
        }
    }

    template <typename Item, typename Raw> void follow_placing(Item &item, const Raw &raw) {
        list(item.hidden, raw.hidden, raw.hidden_count, raw.hidden_stride);
        list(item.drives, raw.drives, raw.drive_count, raw.drive_stride);
        filter(item.zones, raw.zones);
        maybe(item.ground, raw.ground);
        item.name = raw.name;
        item.notes = raw.notes;
    }

    template <typename Item, typename Raw> void follow_rules(Item &item, const Raw &raw) {
        list(item.material_ranges, raw.material_ranges, raw.material_range_count, raw.material_range_stride);
        list(item.slot_materials, raw.slot_materials, raw.slot_material_count, raw.slot_material_stride);
    }

    void follow(Range &, const SplinelayRange &) {}
    void follow(Random &, const SplinelayRandom &) {}
    void follow(Ground &, const SplinelayGround &) {}
    void follow(LoftGround &, const SplinelayLoftGround &) {}
    void follow(PresetName &, const SplinelayPresetName &) {}
    void follow(PresetExtra &, const SplinelayPresetExtra &) {}
    void follow(Drive &drive, const SplinelayDrive &raw) { drive.channel = raw.channel; }
    void follow(CustomValue &value, const SplinelayCustomValue &raw) { value.channel = raw.channel; }
    void follow(Link &link, const SplinelayLink &raw) { link.between = raw.between; }
    void follow(ProfileGroup &group, const SplinelayProfileGroup &raw) { group.name = raw.name; }
    void follow(Clearing &clearing, const SplinelayClearing &raw) { filter(clearing.zones, raw.zones); }
    void follow(ActorRow &row, const SplinelayActorRow &raw) { follow_placing(row, raw); }

    void follow(Zone &zone, const SplinelayZone &raw) {
        zone.name = raw.name;
        list(zone.ranges, raw.ranges, raw.range_count, raw.range_stride);
    }

    void follow(Channel &channel, const SplinelayChannel &raw) {
        channel.name = raw.name;
        channel.keys = copy_of(raw.keys, raw.key_count);
    }

    void follow(Piece &piece, const SplinelayPiece &raw) {
        piece.mesh = mesh_of(raw.mesh);
        maybe(piece.random, raw.random);
    }

    void follow(MaterialRange &rule, const SplinelayMaterialRange &raw) {
        rule.materials = copy_of(raw.materials, raw.material_count);
        list(rule.ranges, raw.ranges, raw.range_count, raw.range_stride);
        filter(rule.zones, raw.zones);
    }

    void follow(SlotMaterial &rule, const SplinelaySlotMaterial &raw) {
        rule.slot = raw.slot;
        list(rule.ranges, raw.ranges, raw.range_count, raw.range_stride);
        filter(rule.zones, raw.zones);
    }

    void follow(Layer &layer, const SplinelayLayer &raw) {
        follow_placing(layer, raw);
        follow_rules(layer, raw);
        layer.mesh = mesh_of(raw.mesh);
        list(layer.pieces, raw.pieces, raw.piece_count, raw.piece_stride);
        layer.sequence = raw.sequence;
        layer.materials = copy_of(raw.materials, raw.material_count);
        list(layer.custom_data, raw.custom_data, raw.custom_data_count, raw.custom_data_stride);
        maybe(layer.link, raw.link);
        if (Hash().add(*raw.random).value() != Hash().add(SplinelayRandom(Random())).value()) {
            maybe(layer.random, raw.random);
        }
    }

    void follow(ProfilePoint &point, const SplinelayProfilePoint &raw) {
        list(point.drives, raw.drives, raw.drive_count, raw.drive_stride);
        point.group = raw.group;
        if (raw.edge_group != nullptr) {
            point.edge_group = raw.edge_group;
        }
    }

    void follow(Loft &loft, const SplinelayLoft &raw) {
        follow_placing(loft, raw);
        follow_rules(loft, raw);
        list(loft.profile, raw.profile, raw.profile_count, raw.profile_stride);
        list(loft.groups, raw.groups, raw.group_count, raw.group_stride);
        loft.opacity_channel = raw.opacity_channel;
    }

    void follow(PresetMesh &mesh, const SplinelayPresetMesh &raw) {
        mesh.mesh = mesh_of(raw.mesh);
        mesh.name = raw.name;
        mesh.file = raw.file;
        mesh.node = raw.node;
    }

    PresetHandle owner_;
};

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
    return result;
}

// Keeps an include's bytes until the library has copied them.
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
    Adopter adopter{PresetHandle(raw)};
    SplinelayPresetDef def{};
    splinelay_preset_def(raw, &def, sizeof def, nullptr);

    Preset preset;
    preset.warnings = warnings_of(raw, splinelay_preset_warning_count, splinelay_preset_warning);
    Input &input = preset.input;
    input.settings.mode = def.mode;
    input.settings.priority = def.priority;
    adopter.list(input.lofts, def.lofts, def.loft_count, def.loft_stride);
    adopter.list(input.layers, def.layers, def.layer_count, def.layer_stride);
    adopter.list(input.actor_rows, def.actor_rows, def.actor_row_count, def.actor_row_stride);
    adopter.list(input.zones, def.zones, def.zone_count, def.zone_stride);
    adopter.list(input.channels, def.channels, def.channel_count, def.channel_stride);
    adopter.maybe(input.clearing, def.clearing);
    adopter.list(preset.meshes, def.meshes, def.mesh_count, def.mesh_stride);
    const auto read_names = [&adopter](auto &names, const SplinelayPresetName *first, uint32_t count, uint32_t stride) {
        std::vector<PresetName> list;
        adopter.list(list, first, count, stride);
        for (const PresetName &named : list) {
            names[named.handle] = named.name;
        }
    };
    read_names(preset.materials, def.materials, def.material_count, def.material_stride);
    read_names(preset.classes, def.classes, def.class_count, def.class_stride);
    std::vector<PresetExtra> extras;
    adopter.list(extras, def.extras, def.extra_count, def.extra_stride);
    for (const PresetExtra &extra : extras) {
        extras_of(preset, extra.owner, extra.index)[extra.key] = extra.value;
    }
    return preset;
}

std::string Preset::write(Status &status) const {
    Input style = input;
    style.bind();
    std::vector<SplinelayPresetMesh> raw_meshes(meshes.begin(), meshes.end());
    for (size_t i = 0; i < meshes.size(); ++i) {
        raw_meshes[i].mesh = meshes[i].mesh.get();
        raw_meshes[i].name = meshes[i].name.c_str();
        raw_meshes[i].file = meshes[i].file.c_str();
        raw_meshes[i].node = meshes[i].node.c_str();
    }
    const std::vector<PresetName> material_names = names_of(materials);
    const std::vector<PresetName> class_names = names_of(classes);
    const std::vector<PresetExtra> raw_extras = all_extras(*this);

    Defaulted<SplinelayPresetDef, splinelay_preset_def_init> def;
    def.mode = style.settings.mode;
    def.priority = style.settings.priority;
    lend(style.lofts, def.lofts, def.loft_count, def.loft_stride);
    lend(style.layers, def.layers, def.layer_count, def.layer_stride);
    lend(style.actor_rows, def.actor_rows, def.actor_row_count, def.actor_row_stride);
    lend(style.zones, def.zones, def.zone_count, def.zone_stride);
    lend(style.channels, def.channels, def.channel_count, def.channel_stride);
    def.clearing = style.clearing ? &*style.clearing : nullptr;
    lend(raw_meshes, def.meshes, def.mesh_count, def.mesh_stride);
    lend(material_names, def.materials, def.material_count, def.material_stride);
    lend(class_names, def.classes, def.class_count, def.class_stride);
    lend(raw_extras, def.extras, def.extra_count, def.extra_stride);
    SplinelayPreset *raw = nullptr;
    status.status = splinelay_preset_create(&def, &raw, &status);
    const PresetHandle made(raw);
    return made ? splinelay_preset_text(raw) : "";
}

const PresetMesh *Preset::find(const Mesh &mesh) const {
    const auto found = std::find_if(meshes.begin(), meshes.end(),
                                    [&](const PresetMesh &named) { return named.mesh.get() == mesh.get(); });
    return found != meshes.end() ? &*found : nullptr;
}

} // namespace splinelay::host
