// A 64-bit hash that is the same in every run, for labels and for handles made from assets' paths.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace splinelay::host {

class Hash {
public:
    Hash &add_bytes(const void *data, size_t size) {
        const auto *bytes = static_cast<const unsigned char *>(data);
        mix(size);
        for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
            uint64_t word = 0;
            std::memcpy(&word, bytes, sizeof word);
            mix(word);
        }
        if (size > 0) {
            uint64_t word = 0;
            std::memcpy(&word, bytes, size);
            mix(word);
        }
        return *this;
    }

    // Numbers, and arrays and structs of them that have no padding.
    template <typename... Values> Hash &add(const Values &...values) {
        static_assert((std::is_trivially_copyable_v<Values> && ...));
        (add_bytes(&values, sizeof values), ...);
        return *this;
    }

    // A vector or a string.
    template <typename List> Hash &add_all(const List &list) {
        return add_bytes(list.data(), list.size() * sizeof list[0]);
    }

    // Never zero, which stands for none.
    uint64_t value() const { return state_ != 0 ? state_ : 1; }

private:
    // The output function of Steele, Lea and Flood's SplitMix64.
    void mix(uint64_t word) {
        uint64_t z = (state_ ^ word) + 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        state_ = z ^ (z >> 31);
    }

    uint64_t state_ = 0;
};

} // namespace splinelay::host
