#include "scene/buffers.h"

#include "convert.h"
#include "gd/packed.h"
#include "surface.h"

#include <cstring>

namespace splinelay::godot {
namespace {

/// Null for an empty buffer, which is how a surface says that it lacks an attribute.
template <typename Item, typename Number> gd::Variant copy_of(const std::vector<Number> &numbers) {
    const size_t bytes = numbers.size() * sizeof(Number);
    const auto fill = [&](Item *items) { std::memcpy(static_cast<void *>(items), numbers.data(), bytes); };
    return numbers.empty() ? gd::Variant() : gd::pack<Item>(bytes / sizeof(Item), fill);
}

} // namespace

gd::Variant instance_buffer(const host::Instances &instances, bool mirror) {
    constexpr size_t floats_per_instance = 12;
    return gd::pack<float>(instances.count() * floats_per_instance, [&](float *out) {
        const auto write_row = [&out](const gd::Vector3 &row, float origin, float sign) {
            for (const float value : {row.x, row.y, row.z, origin}) {
                *out++ = sign * value;
            }
        };
        for (uint32_t index = 0; index < instances.count(); ++index) {
            const gd::Transform3D transform = narrow(instances.transform(index));
            write_row(transform.rows[0], transform.origin.x, mirror ? -1 : 1);
            write_row(transform.rows[1], transform.origin.y, 1);
            write_row(transform.rows[2], transform.origin.z, 1);
        }
    });
}

gd::Variant surface_arrays(const host::Primitive &primitive) {
    gd::Variant arrays = gd::Variant::construct(gd::Type::array);
    arrays.call("resize", surface::array_count);
    arrays.set(surface::positions, copy_of<gd::Vector3>(primitive.positions));
    arrays.set(surface::normals, copy_of<gd::Vector3>(primitive.normals));
    arrays.set(surface::tangents, copy_of<float>(primitive.tangents));
    arrays.set(surface::colors, copy_of<gd::Color>(primitive.colors));
    arrays.set(surface::uvs, copy_of<gd::Vector2>(primitive.uv_sets[0]));
    arrays.set(surface::second_uvs, copy_of<gd::Vector2>(primitive.uv_sets[1]));
    arrays.set(surface::indices, copy_of<int32_t>(primitive.indices));
    return arrays;
}

gd::Variant triangle_corners(const host::Chunk &chunk) {
    size_t count = 0;
    for (const host::Primitive &primitive : chunk.primitives) {
        count += primitive.indices.size();
    }
    return gd::pack<gd::Vector3>(count, [&](gd::Vector3 *out) {
        for (const host::Primitive &primitive : chunk.primitives) {
            for (const size_t index : primitive.indices) {
                const float *position = &primitive.positions[3 * index];
                *out++ = {position[0], position[1], position[2]};
            }
        }
    });
}

} // namespace splinelay::godot
