//! Engine threads may flush denormals to zero, round another way or trap. Our results must not depend on that.

/// Sets the default floating-point mode until it is dropped.
pub(crate) struct FloatMode {
    hosts: control::Word,
}

impl FloatMode {
    pub(crate) fn standard() -> Self {
        let hosts = control::read();
        if hosts & control::MODE_BITS != control::STANDARD {
            control::write(control::STANDARD);
        }
        Self { hosts }
    }
}

impl Drop for FloatMode {
    fn drop(&mut self) {
        if self.hosts & control::MODE_BITS != control::STANDARD {
            control::write(self.hosts);
        }
    }
}

/// cbindgen:ignore
#[cfg(target_arch = "x86_64")]
mod control {
    use std::arch::asm;

    pub type Word = u32;
    /// All of MXCSR but its sticky exception flags.
    pub const MODE_BITS: Word = 0xffc0;
    pub const STANDARD: Word = 0x1f80;

    pub fn read() -> Word {
        let mut word = 0;
        // SAFETY: stores MXCSR in a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
        word
    }

    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or the host's own on the way back to the host.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const word, options(nostack)) };
    }
}

/// cbindgen:ignore
#[cfg(target_arch = "aarch64")]
mod control {
    use std::arch::asm;

    pub type Word = u64;
    pub const MODE_BITS: Word = !0;
    pub const STANDARD: Word = 0;

    pub fn read() -> Word {
        let word;
        // SAFETY: reads FPCR.
        unsafe { asm!("mrs {}, fpcr", out(reg) word, options(nomem, nostack, preserves_flags)) };
        word
    }

    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or the host's own on the way back to the host.
        unsafe { asm!("msr fpcr, {}", in(reg) word, options(nostack)) };
    }
}

/// cbindgen:ignore
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod control {
    pub type Word = u32;
    pub const MODE_BITS: Word = !0;
    pub const STANDARD: Word = 0;

    pub fn read() -> Word {
        STANDARD
    }

    pub fn write(_: Word) {}
}
