//! Presets as text.
