// Knows which component shows each key, and what it was last given. It alone creates and destroys components.
#pragma once

#include "bulk.h"
#include "splinelay/host/engine.h"

namespace splinelay::host {

// An update has four steps: release() what may have gone, keep() what is wanted, show() each of those, and sweep().
// All keeping comes before any showing, so that no component is reused while its own key still wants it.
class Ledger {
public:
    // Gives a component its content. It may read and replace the label's `order`, which is zero if unknown.
    using Fill = std::function<void(Component component, uint64_t &order)>;

    explicit Ledger(Engine &engine) : engine_(engine) {}

    // Starts over from the engine's own list, with every component released.
    void take_stock(bool trust_labels);
    void release(const Key &key);
    void keep(const Key &key);
    void show(const Key &key, const Style &style, uint64_t content, const Fill &fill);
    // Destroys what is still released. False if a component turned out to have been deleted behind our back.
    bool sweep();

private:
    bool is_alive(Component component);
    FoundComponent reuse_or_create(const Label &label, const Style &style);

    Engine &engine_;
    bulk::Map<Key, FoundComponent> kept_;
    // A copied component repeats its key.
    bulk::MultiMap<Key, FoundComponent> released_;
    // What nothing kept, by mould.
    bulk::MultiMap<uint64_t, FoundComponent> spares_;
    bool lost_one_ = false;
};

} // namespace splinelay::host
