// Finds a level's splines by their names, for the ends that are attached to them.
//
// The library ties an end to one spline, but an actor gets a new spline whenever it is loaded, restored or cleared. So
// this remembers who seeks each name, and makes those stale when the name comes to mean another spline.
#pragma once

#include "splinelay/host/settings.h"

#include <map>
#include <mutex>
#include <set>

namespace splinelay::host {

// Any threads may call it at once. It knows each actor by its handle in the level.
class Directory {
public:
    // Lists the spline under the input's name, and attaches its ends.
    Status enter(SplinelayHandle member, const Spline &spline, const Input &input, const World &world);
    // Call it before the spline is freed or leaves the level.
    void withdraw(SplinelayHandle member);

    // Whether what its ends hang from has changed since it last entered.
    bool is_stale(SplinelayHandle member) const;
    std::vector<SplinelayHandle> stale() const;
    // Rises whenever a member becomes stale.
    uint64_t revision() const;

private:
    struct Entry {
        std::string name;
        const SplinelaySpline *spline = nullptr;
        // Its ends are attached to these names.
        std::set<std::string> sought;
    };
    using Index = std::set<std::pair<std::string, SplinelayHandle>>;

    void list(SplinelayHandle member, Entry entry);
    void unlist(SplinelayHandle member);
    void wake_seekers(const std::string &name);
    const SplinelaySpline *find(const std::string &name) const;
    Status attach(const Spline &spline, const Input &input, const World &world);

    mutable std::mutex mutex_;
    std::map<SplinelayHandle, Entry> entries_;
    Index bearers_;
    Index seekers_;
    std::set<SplinelayHandle> stale_;
    uint64_t revision_ = 0;
    // It is in no level, and stands for each name that nobody bears, so that the library gives its warning.
    Spline absent_;
};

} // namespace splinelay::host
