// The format of saved nodes and presets.
//
// Godot saves only what differs from a default, so a file without a `format` is of format 1, and the classes keep that
// format's defaults. The editor gives newer defaults to what a designer adds.
#pragma once

#include "settings/kinds.h"

namespace splinelay::godot {

constexpr uint64_t newest_format = 2;

template <typename Settings> void add_format(Schema<Settings> &schema) {
    schema.add("format", kind::whole_number(), FIELD(format), "The version of the saved settings.");
    schema.last().usage = gd::usage::saved;
    schema.description.format = newest_format;
}

/// Why it is not shown, if it is too new.
inline std::optional<std::string> refuse_format(const std::string &subject, uint64_t format) {
    if (format <= newest_format) {
        return std::nullopt;
    }
    return subject + " is saved in format " + std::to_string(format) + ", and this version of Splinelay reads format " +
           std::to_string(newest_format) + ". Update the add-on. Saving with this one may lose settings.";
}

} // namespace splinelay::godot
