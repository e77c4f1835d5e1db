//! Patches, against closed forms.
