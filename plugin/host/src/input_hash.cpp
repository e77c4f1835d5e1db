// Input::hash(). A setting's C struct goes in whole, so only its lists and strings are named here.
#include "splinelay/host/hash.h"
#include "splinelay/host/settings.h"

namespace splinelay::host {
namespace {

class InputHash {
public:
    template <typename... Values> void add(const Values &...values) { (add_one(values), ...); }
    uint64_t value() const { return hash_.value(); }

private:
    template <typename Raw, void (*init)(Raw *, size_t), typename... Members>
    void add_setting(const Defaulted<Raw, init> &plain, const Members &...members) {
        hash_.add(static_cast<const Raw &>(plain));
        add(members...);
    }

    template <typename Plain> void add_one(const Plain &plain) { hash_.add(plain); }
    template <typename Item> void add_one(const std::vector<Item> &items) {
        hash_.add(uint64_t{items.size()});
        for (const Item &item : items) {
            add_one(item);
        }
    }
    template <typename Item> void add_one(const std::optional<Item> &item) {
        hash_.add(item.has_value());
        if (item) {
            add_one(*item);
        }
    }
    void add_one(const std::string &text) { hash_.add_all(text); }
    void add_one(const Mesh &mesh) { hash_.add(mesh.handle()); }
    void add_one(const ZoneFilter &it) { add_setting(it, it.only, it.except); }
    void add_one(const Zone &it) { add_setting(it, it.name, it.ranges); }
    void add_one(const Channel &it) { add_setting(it, it.name, it.keys); }
    void add_one(const Drive &it) { add_setting(it, it.channel); }
    void add_one(const CustomValue &it) { add_setting(it, it.channel); }
    void add_one(const Clearing &it) { add_setting(it, it.zones); }
    void add_one(const Override &it) { add_setting(it, it.mesh, it.materials); }
    void add_one(const Piece &it) { add_setting(it, it.mesh, it.random); }
    void add_one(const Link &it) { add_setting(it, it.between); }
    void add_one(const MaterialRange &it) { add_setting(it, it.materials, it.ranges, it.zones); }
    void add_one(const SlotMaterial &it) { add_setting(it, it.slot, it.ranges, it.zones); }
    void add_one(const ActorRow &it) { add_setting(it, it.hidden, it.zones, it.drives, it.ground, it.name); }
    void add_one(const ProfilePoint &it) { add_setting(it, it.drives, it.group, it.edge_group); }
    void add_one(const ProfileGroup &it) { add_setting(it, it.name); }
    void add_one(const Layer &it) {
        add_setting(it, it.mesh, it.pieces, it.sequence, it.materials, it.hidden, it.material_ranges, it.slot_materials,
                    it.random, it.custom_data, it.link, it.zones, it.drives, it.ground, it.name);
    }
    void add_one(const Loft &it) {
        add_setting(it, it.profile, it.groups, it.hidden, it.material_ranges, it.slot_materials, it.zones, it.drives,
                    it.ground, it.opacity_channel, it.name);
    }

    Hash hash_;
};

} // namespace

uint64_t Input::hash() const {
    InputHash all;
    all.add(settings, points, lofts, layers, actor_rows, zones, channels, overrides, clearing);
    all.add(batching, curves, static_cast<const HullsDef &>(slabs), slabs.for_collision, slabs.for_sight);
    return all.value();
}

} // namespace splinelay::host
