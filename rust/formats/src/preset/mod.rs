//! Presets as text: settings, with meshes, materials and classes by name. It opens no file.
