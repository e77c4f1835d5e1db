// Classes that the add-on gives to Godot. One description serves scripts, the inspector, saving and the editor's help.
#pragma once

#include "gd/variant.h"

#include <functional>
#include <memory>

namespace gd {

/// Godot's PropertyHint.
enum class Hint : uint32_t {
    none = 0,
    range = 1,
    choice = 2,
    link = 5,
    flags = 6,
    render_layers = 10,
    physics_layers = 11,
    resource = 17,
    multiline = 18,
    node_path_types = 26,
    array_type = 31,
    tool_button = 39,
    file_path = 44,
};

/// Godot's PropertyUsageFlags.
namespace usage {
constexpr uint32_t saved = 1U << 1U;
constexpr uint32_t shown = 1U << 2U;
constexpr uint32_t internal = 1U << 3U;
constexpr uint32_t checkable = 1U << 4U;
constexpr uint32_t checked = 1U << 5U;
constexpr uint32_t is_enum = 1U << 16U;
constexpr uint32_t is_variant = 1U << 17U;
constexpr uint32_t read_only = 1U << 28U;
} // namespace usage

/// What a property, an argument or a result holds, and how the inspector edits it.
struct ValueType {
    ValueType(Type type = Type::nil, Hint hint = Hint::none, std::string hint_text = {}, std::string class_name = {})
        : type(type), hint(hint), hint_text(std::move(hint_text)), class_name(std::move(class_name)) {}

    static ValueType resource(const std::string &name) { return {Type::object, Hint::resource, name, name}; }
    static ValueType node(const std::string &name) { return {Type::object, Hint::none, "", name}; }
    static ValueType list(const std::string &name) { return {Type::array, Hint::array_type, name}; }
    /// For arguments and results only.
    static ValueType any() { return {Type::nil, Hint::none, "", "Variant"}; }

    bool is_any() const { return type == Type::nil && !class_name.empty(); }

    Type type;
    Hint hint;
    std::string hint_text;
    /// An object's class, or an integer's enum as `Class.Enum`.
    std::string class_name;
};

class Instance;

struct Property {
    std::string name;
    ValueType type;
    Variant initial;
    /// Godot's BBCode, as all help text is.
    std::string help;
    /// The inspector's heading, and the start of the name that the inspector leaves out under it. Headings come in the
    /// order of their first properties.
    std::string group, group_prefix;
    uint32_t usage = usage::saved | usage::shown;
    /// Whether it may be null, which the inspector shows as a box without a tick.
    bool is_optional = false;
    /// Whether this resource is also saved in an array. Without the add-on, Godot drops a node's resources of our
    /// classes when it saves the scene, except for those in arrays.
    bool has_spare = false;
    /// Makes the property read-only, with this value.
    std::function<Variant(Instance &)> compute;
    /// Hides the property from the inspector while this is false. Its value is kept.
    std::function<bool(const Instance &)> is_shown;
};

struct Argument {
    std::string name;
    ValueType type;
};

struct Method {
    std::string name;
    std::vector<Argument> arguments;
    ValueType result;
    std::string help;
    /// The arguments have the declared types. A static method gets no instance.
    std::function<Variant(Instance *, const std::vector<Variant> &)> run;
    bool is_static = false;
};

struct Constant {
    std::string enum_name, name;
    int64_t value;
    std::string help;
    bool is_bit = false;
};

struct Signal {
    std::string name, help;
};

struct Class {
    std::string name, base, summary, help;
    std::vector<Property> properties;
    std::vector<Method> methods;
    /// The engine's virtual methods that the class overrides.
    std::vector<Method> overrides;
    std::vector<Constant> constants;
    std::vector<Signal> signals;
    std::function<std::unique_ptr<Instance>()> create;
    /// Unless it is zero, setting any other property raises the property `format` to this, so that it is saved.
    int64_t format = 0;
    /// Whether scripts and the help know of it.
    bool is_exposed = true;
    bool is_abstract = false;
    /// A class of ours, without properties, that stands between it and `base`.
    std::string own_base;

    const std::string &parent() const { return own_base.empty() ? base : own_base; }
};

/// Our half of a Godot object. It holds the values of the properties.
class Instance {
public:
    Instance() = default;
    Instance(const Instance &) = delete;
    Instance &operator=(const Instance &) = delete;
    virtual ~Instance() = default;

    /// Null unless `object` is of one of our classes.
    static Instance *of(const Variant &object);

    void attach(const Class &description, GDExtensionObjectPtr object);
    Variant self() const { return Variant::from_native(Type::object, &object_); }
    const Class &description() const { return *description_; }

    const Variant &value(size_t property) const { return values_[property]; }
    const Variant &value(std::string_view property) const { return values_.at(index_of(property)); }
    /// Sets a property as a script would.
    void assign(size_t property, const Variant &value);
    /// Sets a property without calling `property_changed`.
    void store(std::string_view property, Variant value) { values_.at(index_of(property)) = std::move(value); }

    virtual void notification(int32_t /*what*/) {}

protected:
    virtual void property_changed(const Property & /*property*/) {}

private:
    size_t index_of(std::string_view property) const;
    /// Gives a flag for each property that says whether the inspector shows it.
    std::vector<bool> shown() const;

    const Class *description_ = nullptr;
    GDExtensionObjectPtr object_ = nullptr;
    std::vector<Variant> values_;
};

/// Marks the objects that have an Instance.
extern const GDExtensionInstanceBindingCallbacks instance_binding;

/// A class comes after those that its properties name.
void register_class(Class description);
void unregister_last_class();
void unregister_classes();
/// Gives the editor the help pages and tooltips of all registered classes.
void publish_help();
std::string help_xml(const Class &description);

} // namespace gd
