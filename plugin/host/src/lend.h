// Passes lists to and from the C ABI.
#pragma once

#include "splinelay/host/objects.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace splinelay::host {

// An error of the host layer's own, worded as the library's are.
inline Status invalid(const std::string &field, const std::string &reason) {
    Status status;
    status.status = SPLINELAY_STATUS_INVALID;
    std::snprintf(status.field, sizeof status.field, "%s", field.c_str());
    std::snprintf(status.message, sizeof status.message, "%s: %s", field.c_str(), reason.c_str());
    return status;
}

// Saturates, so that the library refuses a list that is too long instead of reading part of it.
template <typename Item> uint32_t count_of(const std::vector<Item> &items) {
    return static_cast<uint32_t>(std::min<size_t>(items.size(), UINT32_MAX));
}

template <typename Item, typename Raw> void lend(const std::vector<Item> &items, const Raw *&data, uint32_t &count) {
    data = items.data();
    count = count_of(items);
}

// Each item derives from its C struct, and the stride steps over the rest of it.
template <typename Item, typename Raw>
void lend(const std::vector<Item> &items, const Raw *&data, uint32_t &count, uint32_t &stride) {
    lend(items, data, count);
    stride = sizeof(Item);
}

// The pointers last as long as the strings are not changed.
inline std::vector<const char *> pointers_to(const std::vector<std::string> &texts) {
    std::vector<const char *> pointers(texts.size());
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](const std::string &text) { return text.c_str(); });
    return pointers;
}

// Leaves out the empty ones.
inline std::vector<const SplinelayLayout *> present(const std::vector<Layout> &layouts) {
    std::vector<const SplinelayLayout *> raw;
    for (const Layout &layout : layouts) {
        if (layout) {
            raw.push_back(layout.get());
        }
    }
    return raw;
}

// Null gives none.
template <typename Item> std::vector<Item> copy_of(const Item *items, size_t count) {
    return items != nullptr ? std::vector<Item>(items, items + count) : std::vector<Item>();
}

// Reads an object's warnings with its two functions of the C ABI.
template <typename Raw, typename Count, typename Get>
std::vector<Warning> warnings_of(const Raw *raw, Count count, Get get) {
    std::vector<Warning> result;
    for (uint32_t i = 0; i < count(raw); ++i) {
        SplinelayWarning warning{};
        if (get(raw, i, &warning, sizeof warning, nullptr) == SPLINELAY_STATUS_OK) {
            result.push_back({warning.source, warning.source_index, warning.code, warning.message});
        }
    }
    return result;
}

} // namespace splinelay::host
