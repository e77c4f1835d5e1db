//! Lofts, against closed forms.
