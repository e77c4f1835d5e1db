//! The host's allocator, behind Rust's global one.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use splinelay_core::Error;
use splinelay_core::memory;

use crate::boundary::*;
use crate::status::*;

/// The source of all the library's memory. Both functions may be called from any thread.
///
/// `allocate` may refuse any block of more than 128 KiB. The call then does without the block, or returns
/// SPLINELAY_STATUS_OUT_OF_MEMORY. Nothing leaks, and every object stays as it was, so you may make the call again. If
/// the call was filling buffers of yours, they may be partly written.
///
/// Refusing a smaller block may end the process. So may a refusal of any size in these cases:
/// - in a call that takes or makes a preset or a scene;
/// - in the caps of a loft whose profile has more than 1,000 points, subdivisions included;
/// - in a junction, a fill's outline or a list of blocks, if that has more than about 500 vertices;
/// - after you have passed a string of more than 8 KiB, or a map with a texture's name that long;
/// - in WebAssembly, which cannot unwind.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayAllocator {
    pub size: u32,
    pub reserved: u32,
    /// Returns a block of `size` bytes, or null to refuse it. `alignment` is a power of two. Required.
    pub allocate: Option<unsafe extern "C" fn(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void>,
    /// Frees a block from `allocate`, and is given the size and alignment that were asked for. Required.
    pub deallocate: Option<unsafe extern "C" fn(user: *mut c_void, memory: *mut c_void, size: usize, alignment: usize)>,
    /// The host's pointer, which is passed to `allocate` and `deallocate`.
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
        let block = unsafe {
            match self.hosts() {
                Some(hosts) => (hosts.allocate)(hosts.user, layout.size(), layout.align()).cast(),
                None => System.alloc(layout),
            }
        };
        if block.is_null() {
            // Every export has a guard that reports it, so nothing need be printed.
            memory::expect_refusals();
        }
        block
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
/// Call it before any other function. Only the _init functions may come earlier.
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
