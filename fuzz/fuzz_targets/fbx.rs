//! An FBX file, as text or binary. ufbx parses it, so this mainly tries how its scene is restated as glTF.
#![no_main]

use splinelay_fuzz::{check, mutate_as_text};

mutate_as_text!();

libfuzzer_sys::fuzz_target!(|input: &[u8]| check::mesh("a.fbx", input));
