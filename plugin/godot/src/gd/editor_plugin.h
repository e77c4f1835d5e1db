// Loads a plugin's script into the editor, so that users have no plugin to enable.
#pragma once

#include <string>

namespace gd {

/// `script` extends EditorPlugin, and its path is relative to the folder of this library.
void add_editor_plugin(const std::string &class_name, const std::string &script);
/// No class may have been registered since.
void remove_editor_plugin(const std::string &class_name);

} // namespace gd
