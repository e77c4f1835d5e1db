use std::ffi::c_char;
use std::ptr::null;

use splinelay_core::Result;
use splinelay_core::settings::Link;

use crate::boundary::*;
use crate::math::SplinelayVec3;

/// Makes a layer one piece from each rigid piece of an earlier layer to the next: wires, chains, rails.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayLink {
    pub size: u32,
    pub reserved: u32,
    /// Where on each of those pieces it is fixed: after the mesh-to-piece transform, and before the piece's scale.
    pub socket: SplinelayVec3,
    /// Curve: how far the middle hangs below the straight line.
    pub sag: f64,
    /// Each link's sag is more or less by up to this.
    pub sag_jitter: f64,
    /// The earlier layer's name. If there is none, the layer is skipped with a warning.
    pub between: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelayLink, reserved_word);

impl SplinelayLink {
    pub(super) unsafe fn read(link: *const Self) -> Result<Option<Link>> {
        // SAFETY: the crate's contract.
        unsafe {
            read_optional("link", link, |Self { socket, sag, sag_jitter, between, .. }| {
                Ok(Link { between: text(between), socket: socket.into(), sag, sag_jitter })
            })
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_link_init(link: *mut SplinelayLink, size: usize) {
    let Link { socket, sag, sag_jitter, .. } = Link::default();
    let defaults = SplinelayLink {
        size: 0,
        reserved: 0,
        socket: socket.into(),
        sag,
        sag_jitter,
        between: null(),
        reserved_word: 0,
    };
    // SAFETY: the crate's contract.
    unsafe { init(link, size, defaults) }
}
