// Godot's packed arrays, read and written as plain memory.
#pragma once

#include "gd/variant.h"

#include <algorithm>
#include <utility>

namespace gd {

template <typename Item> struct PackedTraits;

#define SPLINELAY_PACKED(Item, variant_type, prefix)                                                                   \
    template <> struct PackedTraits<Item> {                                                                            \
        static constexpr Type type = Type::variant_type;                                                               \
        static void *write(void *array) { return api.prefix##_operator_index(array, 0); }                              \
        static const void *read(const void *array) { return api.prefix##_operator_index_const(array, 0); }             \
    };
SPLINELAY_PACKED(uint8_t, packed_bytes, packed_byte_array)
SPLINELAY_PACKED(int32_t, packed_int32s, packed_int32_array)
SPLINELAY_PACKED(int64_t, packed_int64s, packed_int64_array)
SPLINELAY_PACKED(float, packed_floats, packed_float32_array)
SPLINELAY_PACKED(double, packed_doubles, packed_float64_array)
SPLINELAY_PACKED(Vector2, packed_vector2s, packed_vector2_array)
SPLINELAY_PACKED(Vector3, packed_vector3s, packed_vector3_array)
SPLINELAY_PACKED(Color, packed_colors, packed_color_array)
#undef SPLINELAY_PACKED

/// Reads a packed array. A Variant of any other type reads as empty.
template <typename Item> class Packed {
public:
    explicit Packed(Variant array) : array_(std::move(array)) {
        size_ = array_.type() == PackedTraits<Item>::type ? static_cast<size_t>(array_.call("size").to_int()) : 0;
        data_ = size_ == 0 ? nullptr : static_cast<const Item *>(PackedTraits<Item>::read(array_.native()));
    }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Item *begin() const { return data_; }
    const Item *end() const { return data_ + size_; }
    const Item &operator[](size_t index) const { return data_[index]; }

private:
    Variant array_;
    const Item *data_;
    size_t size_;
};

/// A new packed array of `count` items, which `fill` writes through a pointer to the first.
template <typename Item, typename Fill> Variant pack(size_t count, const Fill &fill) {
    Variant array = Variant::construct(PackedTraits<Item>::type);
    if (count > 0 && array.call("resize", count).to_int() == 0) {
        fill(static_cast<Item *>(PackedTraits<Item>::write(array.native())));
    }
    return array;
}

template <typename Item> Variant pack(const std::vector<Item> &items) {
    return pack<Item>(items.size(), [&](Item *out) { std::copy(items.begin(), items.end(), out); });
}

} // namespace gd
