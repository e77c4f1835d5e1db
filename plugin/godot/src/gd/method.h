// Makes a Method of a C++ function or member function.
#pragma once

#include "gd/class.h"

#include <utility>

namespace gd {

/// Calls `run` with the object and as many of the arguments as it takes.
template <typename Object, typename Run, typename... Taken>
Variant invoke_with(const Run &run, Object &object, const std::vector<Variant> &given, const Taken &...taken) {
    if constexpr (!std::is_invocable_v<const Run &, Object &, const Taken &...>) {
        static_assert(sizeof...(Taken) < 8, "It must take the object, and then only Variants.");
        return invoke_with(run, object, given, taken..., given[sizeof...(Taken)]);
    } else if constexpr (std::is_void_v<std::invoke_result_t<const Run &, Object &, const Taken &...>>) {
        std::invoke(run, object, taken...);
        return {};
    } else {
        return std::invoke(run, object, taken...);
    }
}

template <typename Object, typename Run>
Method method(std::string name, std::vector<Argument> arguments, ValueType result, std::string help, Run run) {
    const auto call = [run](Instance *instance, const std::vector<Variant> &given) {
        return invoke_with(run, static_cast<Object &>(*instance), given);
    };
    return {std::move(name), std::move(arguments), std::move(result), std::move(help), call};
}

/// A method that a Watcher calls, with the id of the signal's sender.
template <typename Object, typename Run> Method handler(std::string name, Run run) {
    return method<Object>(std::move(name), {{"sender_id", Type::integer}}, {}, "", run);
}

/// A button in the inspector that calls one of the class's methods. `label` may end in a comma and an icon's name.
inline Property button(std::string name, std::string label, const std::string &method, std::string help) {
    Property property;
    property.name = std::move(name);
    property.type = {Type::callable, Hint::tool_button, std::move(label)};
    property.help = std::move(help);
    property.usage = usage::shown;
    property.compute = [method](Instance &object) { return callable(object.self(), method); };
    return property;
}

} // namespace gd
