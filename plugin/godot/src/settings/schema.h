// Ties a Godot class's properties to the fields of a settings struct. One `add` gives a setting its place in the
// inspector, its tooltip, its default, its accessors for scripts, its saving and its way into the library and back.
#pragma once

#include "assets.h"
#include "gd/class.h"

#include <type_traits>

/// Names a field of the settings struct, as in `FIELD(rotation.yaw)`.
#define FIELD(path) ([](auto &settings) -> auto & { return settings.path; })
/// Names a field of an optional member, which gets its defaults if it is empty.
#define OPTIONAL_FIELD(member, path)                                                                                   \
    ([](auto &settings) -> auto & { return (settings.member ? *settings.member : settings.member.emplace()).path; })

namespace splinelay::godot {

/// One sort of setting: how Godot shows it, and how it converts.
template <typename Value> struct Kind {
    gd::ValueType type;
    std::function<gd::Variant(const Value &)> to_godot;
    std::function<Value(const gd::Variant &, Assets &)> from_godot;
    /// Takes the place of `to_godot` for a value that holds resources. No default does.
    std::function<gd::Variant(const Value &, const Assets &)> to_resources = nullptr;
};

struct Option {
    /// As the inspector shows it. "Query Only" in the enum Collision is COLLISION_QUERY_ONLY to scripts.
    const char *label;
    int64_t value;
    const char *help;
};

/// A question about one property of the same class.
struct Test {
    std::string property;
    /// Without a value, it asks whether the property differs from its default.
    std::optional<int64_t> value;
    bool is_negated = false;

    Test operator!() const { return {property, value, !is_negated}; }
};

inline Test is(std::string property, int64_t value) {
    return {std::move(property), value};
}

inline Test given(std::string property) {
    return {std::move(property), std::nullopt};
}

/// It holds if all the tests of any one alternative do.
using Condition = std::vector<std::vector<Test>>;

/// The part of a schema that does not depend on its struct.
class SchemaBase {
public:
    /// Starts a heading in the inspector, under which names are shown without `prefix`.
    void group(std::string heading, std::string prefix = {});
    /// The inspector shows the last setting only while the condition holds.
    void only_when(Condition condition) { show_only_when(description.properties.size() - 1, std::move(condition)); }
    /// The same for any setting. One with several conditions needs them all.
    void show_only_when(size_t setting, Condition condition);
    gd::Property &last() { return description.properties.back(); }

    /// Declares an enum of this class, unless it has one of that name.
    template <typename Value = uint32_t>
    Kind<Value> choice(const std::string &enum_name, std::initializer_list<Option> options) {
        return {declare_enum(enum_name, options), [](const Value &value) { return gd::Variant(value); },
                [](const gd::Variant &value, Assets &) { return static_cast<Value>(value.to_int()); }};
    }

    /// Declares an enum whose options are bits.
    Kind<uint32_t> bit_field(const std::string &enum_name, std::initializer_list<Option> options);

    /// A resource that emits `changed` when a property is set, unless its `base` and `create` are replaced.
    gd::Class description;

protected:
    SchemaBase(std::string class_name, std::string summary, std::string help);
    void add_property(std::string name, gd::ValueType type, gd::Variant initial, std::string help);

private:
    gd::ValueType declare_enum(const std::string &enum_name, std::initializer_list<Option> options);

    std::string heading_, prefix_;
};

/// A class with the same properties, each of which may be left out, and with a label that says whose they replace.
gd::Class describe_override(const gd::Class &original, const std::string &list);
using Overrides = std::vector<const gd::Instance *>;

template <typename Settings> class Schema : public SchemaBase {
public:
    Schema(std::string class_name, std::string summary, std::string help)
        : SchemaBase(std::move(class_name), std::move(summary), std::move(help)) {
        readers.clear();
        writers.clear();
        described_class = description.name;
    }

    /// The default is that of the struct's field.
    template <typename Value, typename Field>
    SchemaBase &add(std::string name, const Kind<Value> &kind, Field field, std::string help) {
        static_assert(std::is_same_v<decltype(field(defaults_)), Value &>, "The kind does not suit the field.");
        add_property(std::move(name), kind.type, kind.to_godot(field(defaults_)), std::move(help));
        readers.emplace_back(
            [field, convert = kind.from_godot](const gd::Variant &value, Settings &to, Assets &assets) {
                field(to) = convert(value, assets);
            });
        writers.emplace_back([field, kind](Settings &from, const Assets &assets) {
            return kind.to_resources ? kind.to_resources(field(from), assets) : kind.to_godot(field(from));
        });
        return *this;
    }

    /// `overrides` are of the class that describe_override() made of this one. The last that has a value wins.
    static Settings read(const gd::Instance &instance, Assets &assets, const Overrides &overrides = {}) {
        Settings settings;
        for (size_t index = 0; index < readers.size(); ++index) {
            const gd::Variant *value = &instance.value(index);
            for (const gd::Instance *other : overrides) {
                value = other->value(index).type() == gd::Type::nil ? value : &other->value(index);
            }
            readers[index](*value, settings, assets);
        }
        return settings;
    }

    /// Nothing for an empty place in the inspector.
    static std::optional<Settings> read(const gd::Variant &resource, Assets &assets, const Overrides &overrides = {}) {
        const gd::Instance *instance = gd::Instance::of(resource);
        if (!instance) {
            return std::nullopt;
        }
        assets.consulted.push_back(resource);
        return read(*instance, assets, overrides);
    }

    /// The reverse of read(): sets every property. `assets` has the materials, by their handles in the settings.
    static void write(Settings settings, const Assets &assets, gd::Instance &instance) {
        for (size_t index = 0; index < writers.size(); ++index) {
            instance.assign(index, writers[index](settings, assets));
        }
    }

    static gd::Variant make_resource(Settings settings, const Assets &assets) {
        gd::Variant resource = gd::instantiate(described_class);
        write(std::move(settings), assets, *gd::Instance::of(resource));
        return resource;
    }

private:
    using Writer = std::function<gd::Variant(Settings &, const Assets &)>;
    using Reader = std::function<void(const gd::Variant &, Settings &, Assets &)>;

    static inline std::vector<Reader> readers;
    static inline std::vector<Writer> writers;
    static inline std::string described_class;
    Settings defaults_;
};

} // namespace splinelay::godot
