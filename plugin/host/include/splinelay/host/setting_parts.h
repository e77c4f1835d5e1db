// The hand-written types that the generated ones in setting_types.h are built from.
#pragma once

#include "splinelay/host/objects.h"

#include <type_traits>

namespace splinelay::host {

using Point = Defaulted<SplinelayPoint, splinelay_point_init>;
using Range = Defaulted<SplinelayRange, splinelay_range_init>;

// Says whether a type is a Defaulted C struct, or derives from one.
template <typename Item, typename = void> inline constexpr bool is_setting = false;
template <typename Item> inline constexpr bool is_setting<Item, std::void_t<typename Item::Raw>> = true;

// A list of names, such as those of zones.
class Names {
public:
    std::vector<std::string> list;

    // Points a C struct's two fields at the names.
    void bind(const char *const *&names, uint32_t &count);

private:
    std::vector<const char *> pointers_;
};

// Where something applies, by the names of zones. With no names it applies everywhere.
class ZoneFilter : public Defaulted<SplinelayZoneFilter, splinelay_zone_filter_init> {
public:
    std::vector<std::string> only;
    std::vector<std::string> except;

    // Null if it has no names.
    const SplinelayZoneFilter *bind();

private:
    std::vector<const char *> names_;
};

} // namespace splinelay::host
