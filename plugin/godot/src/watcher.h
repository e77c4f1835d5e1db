// Keeps one node connected to a signal of each object that its result depends on.
#pragma once

#include "gd/variant.h"

#include <set>

namespace splinelay::godot {

class Watcher {
public:
    Watcher(std::string signal, std::string method) : signal_(std::move(signal)), method_(std::move(method)) {}

    /// From now on just these objects call the listener's method, each with its own id. Nulls are passed over.
    void watch(const gd::Variant &listener, const std::vector<gd::Variant> &objects) {
        const auto handler = [&](uint64_t id) { return gd::callable(listener, method_).call("bind", id); };
        std::set<uint64_t> wanted;
        for (const gd::Variant &object : objects) {
            const uint64_t id = object.object_id();
            if (id != 0 && wanted.insert(id).second && watched_.erase(id) == 0) {
                object.call("connect", signal_, handler(id));
            }
        }
        for (const uint64_t id : watched_) {
            if (const gd::Variant object = gd::Variant::from_object_id(id); object.object()) {
                object.call("disconnect", signal_, handler(id));
            }
        }
        watched_ = std::move(wanted);
    }

private:
    std::string signal_, method_;
    std::set<uint64_t> watched_;
};

} // namespace splinelay::godot
