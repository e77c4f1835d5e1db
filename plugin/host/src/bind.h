// Points a C struct's fields at the lists and strings that the type around it owns.
#pragma once

#include "lend.h"
#include "splinelay/host/setting_types.h"

namespace splinelay::host {

template <typename Item> void bind_owned(Item &item);

inline void point_at(std::string &text, const char *&raw) {
    raw = text.c_str();
}

inline void point_at(Mesh &mesh, const SplinelayMesh *&raw) {
    raw = mesh.get();
}

inline void point_at(ZoneFilter &filter, const SplinelayZoneFilter *&raw) {
    raw = filter.bind();
}

inline void point_at(Names &names, const char *const *&raw, uint32_t &count) {
    names.bind(raw, count);
}

template <typename Item> void point_at(Item &item, const typename Item::Raw *&raw) {
    bind_owned(item);
    raw = &item;
}

template <typename Item, typename Raw> void point_at(std::optional<Item> &item, const Raw *&raw) {
    raw = nullptr;
    if (item) {
        point_at(*item, raw);
    }
}

template <typename Item> void bind_each(std::vector<Item> &items) {
    if constexpr (is_setting<Item>) {
        std::for_each(items.begin(), items.end(), bind_owned<Item>);
    }
}

// `lengths` are the list's count and, unless it is packed, its stride.
template <typename Item, typename Raw, typename... Lengths>
void point_at(std::vector<Item> &items, const Raw *&raw, Lengths &...lengths) {
    bind_each(items);
    lend(items, raw, lengths...);
}

template <typename Item> void bind_owned(Item &item) {
    typename Item::Raw &raw = item;
    Item::for_each_owned([&](auto member, auto... fields) { point_at(item.*member, raw.*fields...); });
}

} // namespace splinelay::host
