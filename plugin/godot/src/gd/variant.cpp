#include "gd/variant.h"

namespace gd {
namespace {

/// Godot takes arguments as an array of pointers.
class ArgumentPointers {
public:
    explicit ArgumentPointers(std::initializer_list<Variant> arguments) {
        for (const Variant &argument : arguments) {
            pointers_.at(count_++) = &argument;
        }
    }
    const GDExtensionConstVariantPtr *data() const { return pointers_.data(); }
    int32_t count() const { return count_; }

private:
    std::array<GDExtensionConstVariantPtr, 8> pointers_{};
    int32_t count_ = 0;
};

Variant from_object(GDExtensionObjectPtr object) {
    return object ? Variant::from_native(Type::object, &object) : Variant();
}

} // namespace

Text::Text(Type type, std::string_view utf8) : type_(type) {
    const auto size = static_cast<GDExtensionInt>(utf8.size());
    const char *characters = utf8.empty() ? "" : utf8.data();
    if (type == Type::string) {
        api.string_new_with_utf8_chars_and_len2(&data_, characters, size);
    } else {
        api.string_name_new_with_utf8_chars_and_len(&data_, characters, size);
    }
}

Text::~Text() {
    api.variant_get_ptr_destructor(raw(type_))(&data_);
}

Variant::Variant(bool value) : Variant(from_native(Type::boolean, &value)) {}

Variant::Variant(double value) : Variant(from_native(Type::real, &value)) {}

Variant::Variant(std::string_view text) : Variant(from_native(Type::string, Text::string(text).get())) {}

Variant Variant::construct(Type type, std::initializer_list<Variant> arguments) {
    const ArgumentPointers pointers(arguments);
    Variant result;
    GDExtensionCallError error{};
    api.variant_construct(raw(type), &result, pointers.data(), pointers.count(), &error);
    return result;
}

Variant Variant::from_native(Type type, const void *value) {
    Variant result;
    api.get_variant_from_type_constructor(raw(type))(&result, const_cast<void *>(value));
    return result;
}

Variant Variant::from_object_id(uint64_t id) {
    return from_object(api.object_get_instance_from_id(id));
}

std::string Variant::to_string() const {
    const Text text = Text::string("");
    api.variant_stringify(this, text.get());
    std::string utf8(static_cast<size_t>(api.string_to_utf8_chars(text.get(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(text.get(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    return utf8;
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> items;
    const int64_t count = type() == Type::array ? call("size").to_int() : 0;
    items.reserve(static_cast<size_t>(count));
    for (int64_t index = 0; index < count; ++index) {
        items.push_back(*static_cast<const Variant *>(api.array_operator_index_const(native(), index)));
    }
    return items;
}

GDExtensionObjectPtr Variant::object() const {
    const uint64_t id = object_id();
    return id == 0 ? nullptr : api.object_get_instance_from_id(id);
}

Variant Variant::get(const Variant &key) const {
    Variant result;
    GDExtensionBool found = 0;
    api.variant_get(this, &key, &result, &found);
    return found ? result : Variant();
}

void Variant::set(const Variant &key, const Variant &value) const {
    GDExtensionBool done = 0;
    api.variant_set(const_cast<Variant *>(this), &key, &value, &done);
    if (!done) {
        print_error("Could not set " + key.to_string() + " on " + to_string() + ".");
    }
}

Variant Variant::call_with(std::string_view method, std::initializer_list<Variant> arguments) const {
    const ArgumentPointers pointers(arguments);
    Variant result;
    GDExtensionCallError error{GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL, 0, 0};
    // A release build of the engine would call into a freed object.
    if (type() != Type::object || object()) {
        error = {};
        api.variant_call(const_cast<Variant *>(this), Text::name(method).get(), pointers.data(), pointers.count(),
                         &result, &error);
    }
    if (error.error != GDEXTENSION_CALL_OK) {
        print_error("Could not call " + std::string(method) + " on " + to_string() + ".");
    }
    return result;
}

Variant singleton(std::string_view name) {
    return from_object(api.global_get_singleton(Text::name(name).get()));
}

Variant instantiate(std::string_view class_name) {
    return singleton("ClassDB").call("instantiate", class_name);
}

void destroy(const Variant &node) {
    if (GDExtensionObjectPtr object = node.object()) {
        api.object_destroy(object);
    }
}

Variant callable(const Variant &object, std::string_view method) {
    return Variant::construct(Type::callable, {object, method});
}

Variant array_of(std::string_view class_name) {
    Variant array = Variant::construct(Type::array);
    const Variant no_script;
    api.array_set_typed(array.native(), raw(Type::object), Text::name(class_name).get(), &no_script);
    return array;
}

Variant dictionary(std::initializer_list<std::pair<const char *, Variant>> entries) {
    Variant result = Variant::construct(Type::dictionary);
    for (const auto &[key, value] : entries) {
        result.set(key, value);
    }
    return result;
}

Variant multiply(const Variant &left, const Variant &right) {
    Variant product;
    GDExtensionBool valid = 0;
    api.variant_evaluate(GDEXTENSION_VARIANT_OP_MULTIPLY, &left, &right, &product, &valid);
    return product;
}

Variant packed_strings(const std::vector<std::string> &strings) {
    Variant result = Variant::construct(Type::packed_strings);
    for (const std::string &text : strings) {
        result.call("push_back", text);
    }
    return result;
}

std::vector<std::string> strings_of(const Variant &packed) {
    std::vector<std::string> strings;
    for (const Variant &item : Variant::construct(Type::array, {packed}).items()) {
        strings.push_back(item.to_string());
    }
    return strings;
}

bool is_in_tree(const Variant &node) {
    return node.call("is_inside_tree").to_bool();
}

bool in_editor() {
    static const bool is_editor = singleton("Engine").call("is_editor_hint").to_bool();
    return is_editor;
}

} // namespace gd
