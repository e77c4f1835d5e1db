// Containers for what grows with a layout. Their memory comes from the allocator that set_allocator() was given.
//
// That allocator may refuse a block of more than 128 KiB, and the host layer has no exceptions to unwind with. So each
// container here is made of small blocks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

namespace splinelay::host::bulk {

void *allocate_bytes(size_t size, size_t alignment);
void free_bytes(void *block, size_t size, size_t alignment);

template <typename Item> struct Allocator {
    using value_type = Item;

    Allocator() = default;
    template <typename Other> Allocator(const Allocator<Other> & /*other*/) {}

    Item *allocate(size_t count) { return static_cast<Item *>(allocate_bytes(bytes_of(count), alignof(Item))); }
    void deallocate(Item *items, size_t count) { free_bytes(items, bytes_of(count), alignof(Item)); }

    template <typename Other> bool operator==(const Allocator<Other> & /*other*/) const { return true; }
    template <typename Other> bool operator!=(const Allocator<Other> & /*other*/) const { return false; }

private:
    static size_t bytes_of(size_t count) { return count * sizeof(Item[1]); }
};

template <typename Key, typename Value>
using Map = std::map<Key, Value, std::less<Key>, Allocator<std::pair<const Key, Value>>>;
template <typename Key, typename Value>
using MultiMap = std::multimap<Key, Value, std::less<Key>, Allocator<std::pair<const Key, Value>>>;
// Use it only for a list whose length has a small limit.
template <typename Item> using ShortList = std::vector<Item, Allocator<Item>>;

// A list in pages, so that growing it never copies more than one page and leaves at most one partly unused.
template <typename Item> class PagedList {
public:
    size_t size() const { return size_; }
    Item &operator[](size_t index) { return page(index / page_length)[index % page_length]; }
    const Item &operator[](size_t index) const { return const_cast<PagedList &>(*this)[index]; }

    void resize(size_t size) {
        const size_t first_changed = std::min(size, size_) / page_length;
        size_ = size;
        later_pages_.resize(size > 0 ? (size - 1) / page_length : 0);
        for (size_t number = first_changed; number <= later_pages_.size(); ++number) {
            const size_t length = std::min(page_length, size - number * page_length);
            ShortList<Item> &items = page(number);
            if (length > items.capacity()) {
                items.reserve(number > 0 ? page_length : std::min(page_length, length + items.size() / 4));
            }
            items.resize(length);
        }
    }

private:
    static constexpr size_t page_length = 8192;
    static_assert(sizeof(Item[page_length]) <= 128 << 10);

    ShortList<Item> &page(size_t number) { return number == 0 ? first_page_ : later_pages_[number - 1]; }

    // Most lists have one page, which is kept apart to spare them a second block.
    ShortList<Item> first_page_;
    std::vector<ShortList<Item>> later_pages_;
    size_t size_ = 0;
};

} // namespace splinelay::host::bulk
