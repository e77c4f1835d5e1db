// A .map file, and the colours that are painted on it but not yet saved.
#pragma once

#include "splinelay/host/map.h"

#include <map>
#include <tuple>

namespace splinelay::godot {

/// A call that fails returns the reason, and changes nothing.
class MapDocument {
public:
    using Problem = std::optional<std::string>;

    explicit MapDocument(std::string path) : path_(std::move(path)) {}

    const host::Map &map() const { return map_; }
    bool is_modified() const { return !strokes_.empty(); }
    /// How many unsaved colours were dropped, since this was last asked, because their points left the file.
    size_t take_lost_count();

    /// Reads the file if it or `def` is not as last time. Unsaved colours stay on their control points.
    Problem refresh(const host::MapDef &def);
    Problem paint(const host::PointAddress &address, const host::Color &color);
    /// Takes in what another program has written to the file, and then replaces it in one step.
    Problem save();

private:
    struct Stroke {
        /// Finds the point again if its patch moves within the file.
        SplinelayVec3 position;
        host::Color saved, color;
    };
    using Strokes = std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Stroke>;

    Problem read(std::string bytes, const host::MapDef &def, bool is_same_file);

    std::string path_;
    host::MapDef def_;
    /// What the file held when it was last read or written.
    std::string bytes_;
    host::Map map_;
    Strokes strokes_;
    size_t lost_count_ = 0;
};

} // namespace splinelay::godot
