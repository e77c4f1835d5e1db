// Writes a class description in the XML of Godot's class reference. The editor takes types, defaults and arguments
// from the registered class, and only the words from here.
#include "gd/class.h"

namespace gd {
namespace {

std::string escaped(const std::string &text) {
    return Variant(text).call("xml_escape", true).to_string();
}

std::string attribute(const std::string &name, const std::string &value) {
    return " " + name + "=\"" + escaped(value) + "\"";
}

std::string element(const std::string &tag, const std::string &attributes, const std::string &content) {
    return "<" + tag + attributes + ">" + content + "</" + tag + ">\n";
}

std::string described(const std::string &tag, const std::string &name, const std::string &help) {
    return element(tag, attribute("name", name), element("description", "", escaped(help)));
}

} // namespace

std::string help_xml(const Class &description) {
    std::string methods, members, signals, constants;
    for (const Method &method : description.methods) {
        if (!method.help.empty()) {
            methods += described("method", method.name, method.help);
        }
    }
    for (const Property &property : description.properties) {
        members +=
            element("member", attribute("name", property.name) + attribute("type", "Variant"), escaped(property.help));
    }
    for (const Signal &signal : description.signals) {
        signals += described("signal", signal.name, signal.help);
    }
    for (const Constant &constant : description.constants) {
        constants += element("constant",
                             attribute("name", constant.name) + attribute("value", std::to_string(constant.value)) +
                                 attribute("enum", constant.enum_name),
                             escaped(constant.help));
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n" +
           element("class", attribute("name", description.name) + attribute("inherits", description.parent()),
                   element("brief_description", "", escaped(description.summary)) +
                       element("description", "", escaped(description.help)) + element("methods", "", methods) +
                       element("members", "", members) + element("signals", "", signals) +
                       element("constants", "", constants));
}

} // namespace gd
