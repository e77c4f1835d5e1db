//! How a C struct and the core's type of one table become each other.

use std::any::Any;
use std::ffi::c_char;
use std::ptr::null;
use std::sync::Arc;

use splinelay_core::memory::Gather;
use splinelay_core::{Mesh, Result};

use crate::boundary::*;
use crate::mesh::SplinelayMesh;

/// A C struct that says the same as one of the core's types.
pub(crate) trait Mirror: Copy + 'static {
    type Core;

    /// Copies all that the struct points to. Its ranges are the core's to check.
    unsafe fn to_core(self) -> Result<Self::Core>;

    /// The struct points into `arena`, and at the meshes of `core`.
    fn from_core(core: &Self::Core, arena: &mut Arena) -> Self;
}

/// Reads a list of structs that start with their size.
pub(crate) unsafe fn read_structs<T: Mirror + Growable>(
    field: &str,
    first: *const T,
    count: u32,
    stride: u32,
    most: usize,
) -> Result<Vec<T::Core>> {
    // SAFETY: the crate's contract.
    unsafe { Array::new(field, first, count, stride, most)?.list(|item| item.to_core()) }
}

pub(super) unsafe fn read_packed_values<T: Copy>(
    field: &str,
    first: *const T,
    count: u32,
    most: usize,
) -> Result<Vec<T>> {
    // SAFETY: the crate's contract.
    unsafe { Array::new(field, first, count, size_of::<T>() as u32, most) }?.values()
}

pub(super) unsafe fn read_packed_structs<T: Mirror>(
    field: &str,
    first: *const T,
    count: u32,
    most: usize,
) -> Result<Vec<T::Core>> {
    // SAFETY: the crate's contract.
    unsafe {
        let convert =
            |(i, item): (usize, T)| item.to_core().map_err(|error| error.within(format_args!("{field}[{i}]")));
        read_packed_values(field, first, count, most)?.into_iter().enumerate().map(convert).try_gather()
    }
}

pub(crate) unsafe fn read_packed_texts(
    field: &str,
    first: *const *const c_char,
    count: u32,
    most: usize,
) -> Result<Vec<String>> {
    // SAFETY: the crate's contract.
    unsafe { Ok(read_packed_values(field, first, count, most)?.into_iter().map(|name| text(name)).gather()) }
}

pub(super) fn lend_mesh(mesh: &Option<Arc<Mesh>>) -> *const SplinelayMesh {
    mesh.as_ref().map_or(null(), |mesh| Arc::as_ptr(mesh).cast())
}

/// Owns what mirrored structs point to. Its methods for lists give the first item, the count and the stride.
#[derive(Default)]
pub(crate) struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    /// A vector's items stay where they are when it moves.
    pub(crate) fn keep<T: 'static>(&mut self, items: Vec<T>) -> (*const T, u32, u32) {
        let lent = (if items.is_empty() { null() } else { items.as_ptr() }, items.len() as u32, size_of::<T>() as u32);
        self.0.push(Box::new(items));
        lent
    }

    pub(super) fn values<T: Copy + 'static>(&mut self, items: &[T]) -> (*const T, u32, u32) {
        self.keep(items.to_vec())
    }

    pub(crate) fn structs<T: Mirror>(&mut self, items: &[T::Core]) -> (*const T, u32, u32) {
        let mirrored = items.iter().map(|item| T::from_core(item, self)).collect();
        self.keep(mirrored)
    }

    pub(crate) fn optional<T: Mirror>(&mut self, item: Option<&T::Core>) -> *const T {
        self.structs(item.map_or(&[], std::slice::from_ref)).0
    }

    pub(crate) fn text(&mut self, text: &str) -> *const c_char {
        self.keep(c_string(text).into_bytes_with_nul()).0.cast()
    }

    pub(super) fn texts(&mut self, texts: &[String]) -> (*const *const c_char, u32, u32) {
        let pointers = texts.iter().map(|text| self.text(text)).collect();
        self.keep(pointers)
    }
}
