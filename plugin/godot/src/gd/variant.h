// Godot's Variant. Every call into the engine goes through it by name, so no generated bindings are needed. Bulk data
// goes by `Packed`, which is plain memory.
#pragma once

#include "gd/api.h"
#include "gd/values.h"

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gd {

enum class Type {
    nil = GDEXTENSION_VARIANT_TYPE_NIL,
    boolean = GDEXTENSION_VARIANT_TYPE_BOOL,
    integer = GDEXTENSION_VARIANT_TYPE_INT,
    real = GDEXTENSION_VARIANT_TYPE_FLOAT,
    string = GDEXTENSION_VARIANT_TYPE_STRING,
    vector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2,
    rect2i = GDEXTENSION_VARIANT_TYPE_RECT2I,
    vector3 = GDEXTENSION_VARIANT_TYPE_VECTOR3,
    aabb = GDEXTENSION_VARIANT_TYPE_AABB,
    transform3d = GDEXTENSION_VARIANT_TYPE_TRANSFORM3D,
    color = GDEXTENSION_VARIANT_TYPE_COLOR,
    string_name = GDEXTENSION_VARIANT_TYPE_STRING_NAME,
    node_path = GDEXTENSION_VARIANT_TYPE_NODE_PATH,
    object = GDEXTENSION_VARIANT_TYPE_OBJECT,
    callable = GDEXTENSION_VARIANT_TYPE_CALLABLE,
    dictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY,
    array = GDEXTENSION_VARIANT_TYPE_ARRAY,
    packed_bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
    packed_int32s = GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY,
    packed_int64s = GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
    packed_floats = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY,
    packed_doubles = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY,
    packed_strings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY,
    packed_vector2s = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY,
    packed_vector3s = GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY,
    packed_colors = GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY,
};

inline GDExtensionVariantType raw(Type type) {
    return static_cast<GDExtensionVariantType>(type);
}

/// Godot's String or StringName. Each is one pointer.
class Text {
public:
    static Text string(std::string_view utf8) { return {Type::string, utf8}; }
    static Text name(std::string_view utf8) { return {Type::string_name, utf8}; }
    Text(const Text &) = delete;
    Text &operator=(const Text &) = delete;
    ~Text();

    void *get() const { return &data_; }

private:
    Text(Type type, std::string_view utf8);

    mutable void *data_ = nullptr;
    Type type_;
};

/// A Variant must not outlive the engine, so none is ever static.
class Variant {
public:
    Variant() = default;
    Variant(bool value);
    Variant(double value);
    template <typename Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0> Variant(Integer value) {
        const auto wide = static_cast<int64_t>(value);
        api.get_variant_from_type_constructor(raw(Type::integer))(this, const_cast<int64_t *>(&wide));
    }
    Variant(std::string_view text);
    Variant(const char *text) : Variant(std::string_view(text)) {}
    Variant(const std::string &text) : Variant(std::string_view(text)) {}
    Variant(const Vector2 &value) : Variant(from_native(Type::vector2, &value)) {}
    Variant(const Rect2i &value) : Variant(from_native(Type::rect2i, &value)) {}
    Variant(const Vector3 &value) : Variant(from_native(Type::vector3, &value)) {}
    Variant(const Color &value) : Variant(from_native(Type::color, &value)) {}
    Variant(const Aabb &value) : Variant(from_native(Type::aabb, &value)) {}
    Variant(const Transform3D &value) : Variant(from_native(Type::transform3d, &value)) {}
    /// Stops a stray pointer from becoming a bool.
    Variant(const void *) = delete;
    Variant(const Variant &other) { api.variant_new_copy(this, &other); }
    Variant(Variant &&other) noexcept { bytes_.swap(other.bytes_); }
    Variant &operator=(Variant other) noexcept {
        bytes_.swap(other.bytes_);
        return *this;
    }
    ~Variant() { api.variant_destroy(this); }

    /// Calls one of the type's constructors, as `Callable(object, "method")` does in a script.
    static Variant construct(Type type, std::initializer_list<Variant> arguments = {});
    /// Copies a value that is in the engine's own representation of `type`.
    static Variant from_native(Type type, const void *value);
    /// Null if the object is gone.
    static Variant from_object_id(uint64_t id);

    Type type() const { return static_cast<Type>(api.variant_get_type(this)); }
    bool operator==(const Variant &other) const { return api.variant_hash_compare(this, &other) != 0; }
    bool operator!=(const Variant &other) const { return !(*this == other); }

    // Each of these gives the type's default when the Variant holds something else.
    bool to_bool() const { return api.variant_booleanize(this) != 0; }
    int64_t to_int() const { return value_or_default<int64_t>(Type::integer); }
    double to_real() const { return value_or_default<double>(Type::real); }
    Vector2 to_vector2() const { return value_or_default<Vector2>(Type::vector2); }
    Rect2i to_rect2i() const { return value_or_default<Rect2i>(Type::rect2i); }
    Vector3 to_vector3() const { return value_or_default<Vector3>(Type::vector3); }
    Color to_color() const { return value_or_default<Color>(Type::color); }
    Aabb to_aabb() const { return value_or_default<Aabb>(Type::aabb); }
    Transform3D to_transform() const { return value_or_default<Transform3D>(Type::transform3d); }
    /// As `str()` does in a script.
    std::string to_string() const;
    /// The items of an Array.
    std::vector<Variant> items() const;

    /// Null unless this is an object that still exists.
    GDExtensionObjectPtr object() const;
    /// Zero unless this is an object.
    uint64_t object_id() const { return api.variant_get_object_instance_id(this); }
    bool is_a(std::string_view class_name) const { return object() && call("is_class", class_name).to_bool(); }

    /// A property, a Dictionary's entry or an Array's item; null if there is none.
    Variant get(const Variant &key) const;
    void set(const Variant &key, const Variant &value) const;

    template <typename... Arguments> Variant call(std::string_view method, const Arguments &...arguments) const {
        return call_with(method, {Variant(arguments)...});
    }

    /// The value inside, in the engine's own representation.
    void *native() const { return api.variant_get_ptr_internal_getter(raw(type()))(const_cast<Variant *>(this)); }

private:
    Variant call_with(std::string_view method, std::initializer_list<Variant> arguments) const;

    template <typename Value> Value value_or_default(Type wanted) const {
        return type() == wanted ? *static_cast<const Value *>(native()) : Value{};
    }

    /// All zeros is null.
    alignas(8) std::array<std::byte, 24> bytes_{};
};

Variant singleton(std::string_view name);
/// A node that this returns belongs to the caller until it has a parent.
Variant instantiate(std::string_view class_name);
/// Frees a node at once, if it still exists.
void destroy(const Variant &node);
Variant callable(const Variant &object, std::string_view method);
/// An empty `Array[class_name]`.
Variant array_of(std::string_view class_name);
Variant dictionary(std::initializer_list<std::pair<const char *, Variant>> entries);
Variant multiply(const Variant &left, const Variant &right);
Variant packed_strings(const std::vector<std::string> &strings);
std::vector<std::string> strings_of(const Variant &packed);
bool in_editor();
bool is_in_tree(const Variant &node);

} // namespace gd
