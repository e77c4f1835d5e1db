//! The host's allocator, behind Rust's global one.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use splinelay_core::Error;

use crate::boundary::*;
use crate::status::*;

/// Where all of the library's memory comes from. Both functions are called from any thread.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAllocator {
    pub size: u32,
    pub reserved: u32,
    /// `alignment` is a power of two. Null for a buffer of pieces or vertices gives SPLINELAY_STATUS_OUT_OF_MEMORY;
    /// null for a small record ends the process, so set limits with the memory budget instead.
    pub allocate: Option<unsafe extern "C" fn(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void>,
    pub deallocate: Option<unsafe extern "C" fn(user: *mut c_void, memory: *mut c_void, size: usize, alignment: usize)>,
    pub user: *mut c_void,
}
growable!(SplinelayAllocator, user);

struct Hosts {
    allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    deallocate: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    user: *mut c_void,
}

// SAFETY: the header says that the functions are called from any thread.
unsafe impl Send for Hosts {}
// SAFETY: as above.
unsafe impl Sync for Hosts {}

/// Settled by the host or by the first allocation, so memory always goes back to where it came from.
struct Chosen(OnceLock<Option<Hosts>>);

/// cbindgen:ignore
#[global_allocator]
static ALLOCATOR: Chosen = Chosen(OnceLock::new());

impl Chosen {
    fn hosts(&self) -> Option<&Hosts> {
        self.0.get_or_init(|| None).as_ref()
    }
}

// SAFETY: each call goes to one allocator, which never changes.
unsafe impl GlobalAlloc for Chosen {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe {
            match self.hosts() {
                Some(hosts) => (hosts.allocate)(hosts.user, layout.size(), layout.align()).cast(),
                None => System.alloc(layout),
            }
        }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe {
            match self.hosts() {
                Some(hosts) => (hosts.deallocate)(hosts.user, memory.cast(), layout.size(), layout.align()),
                None => System.dealloc(memory, layout),
            }
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_allocator_init(allocator: *mut SplinelayAllocator, size: usize) {
    let none =
        SplinelayAllocator { size: 0, reserved: 0, allocate: None, deallocate: None, user: std::ptr::null_mut() };
    // SAFETY: the crate's contract.
    unsafe { init(allocator, size, none) }
}

/// Sets where this library's memory comes from, for the life of the process.
/// It must come before any other call but the _init functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_set_allocator(
    allocator: *const SplinelayAllocator,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    let install = |given: SplinelayAllocator| {
        let allocate = given.allocate.ok_or_else(|| missing("allocate"))?;
        let deallocate = given.deallocate.ok_or_else(|| missing("deallocate"))?;
        let too_late = |_| Error::invalid("", "the library has already allocated; set it before any other call");
        ALLOCATOR.0.set(Some(Hosts { allocate, deallocate, user: given.user })).map_err(too_late)
    };
    // SAFETY: the crate's contract.
    unsafe { guard(error, || Ok(read("allocator", allocator, install)?)) }
}
