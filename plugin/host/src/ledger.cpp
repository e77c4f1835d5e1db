#include "ledger.h"

#include "splinelay/host/hash.h"

#include <utility>

namespace splinelay::host {
namespace {

// An actor may have state and a name of its own, so its mould fits no other key.
uint64_t hash_mould(const Key &key, const Style &style) {
    Hash hash;
    hash.add(key.kind, style.user_handle, style.custom_data_count, style.is_loft);
    // The spline's own part is left out, so that labels which were saved without one stay right.
    if (style.part != SPLINELAY_PART_OWN) {
        hash.add(style.part);
    }
    if (key.kind == Kind::actor) {
        hash.add(style.asset, style.seed, key.owner, key.section, key.ordinal, key.role);
    }
    return hash.value();
}

uint64_t hash_style(const Style &style) {
    return Hash()
        .add(style.asset, style.cull_distance, style.collision, style.collider, style.response)
        .add(style.receive_decals, style.cast_shadows, style.mirrored, style.is_far)
        .add(style.visible, style.draw_order)
        .add_all(style.materials)
        .value();
}

} // namespace

void Ledger::take_stock(bool trust_labels) {
    kept_.clear();
    released_.clear();
    spares_.clear();
    for (FoundComponent found : engine_.list()) {
        if (!trust_labels) {
            found.label.style = found.label.content = found.label.order = 0;
        }
        released_.emplace(found.label.key, found);
    }
}

void Ledger::release(const Key &key) {
    released_.insert(kept_.extract(key));
}

void Ledger::keep(const Key &key) {
    const auto found = released_.lower_bound(key);
    if (found != released_.end() && found->first == key && kept_.count(key) == 0) {
        kept_.insert(released_.extract(found));
    }
}

void Ledger::show(const Key &key, const Style &style, uint64_t content, const Fill &fill) {
    Label label{key, hash_mould(key, style), hash_style(style), content, 0};
    FoundComponent &held = kept_[key];
    if (held.label.mould == label.mould && held.label.style == label.style && held.label.content == content) {
        return;
    }
    if (held.component != 0 && !is_alive(held.component)) {
        held = {};
    }
    if (held.label.mould != label.mould) {
        // Destroyed first, so that the new one can take its name.
        if (held.component != 0) {
            engine_.destroy(held.component);
        }
        held = reuse_or_create(label, style);
    }
    if (held.component == 0) {
        kept_.erase(key);
        return;
    }
    if (held.label.style != label.style) {
        engine_.set_style(held.component, key.kind, style);
    }
    label.order = held.label.order;
    if (held.label.content != content) {
        fill(held.component, label.order);
    }
    held.label = label;
    engine_.finish(held.component, label);
}

bool Ledger::sweep() {
    const auto destroy_all = [this](auto &components) {
        for (const auto &entry : components) {
            if (is_alive(entry.second.component)) {
                engine_.destroy(entry.second.component);
            }
        }
        components.clear();
    };
    destroy_all(released_);
    destroy_all(spares_);
    return !std::exchange(lost_one_, false);
}

bool Ledger::is_alive(Component component) {
    const bool alive = engine_.exists(component);
    lost_one_ = lost_one_ || !alive;
    return alive;
}

FoundComponent Ledger::reuse_or_create(const Label &label, const Style &style) {
    for (const auto &entry : released_) {
        spares_.emplace(entry.second.label.mould, entry.second);
    }
    released_.clear();
    for (auto spare = spares_.lower_bound(label.mould); spare != spares_.end() && spare->first == label.mould;) {
        const FoundComponent found = spare->second;
        spare = spares_.erase(spare);
        if (is_alive(found.component)) {
            return found;
        }
    }
    return {engine_.create(label.key, style), {}};
}

} // namespace splinelay::host
