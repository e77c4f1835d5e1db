//! What the targets share: a folder to read from, checks of every result, and mutations that keep text well formed.

pub mod check;
pub mod text;

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use splinelay_decoders::{draco, fbx, heights, meshopt, picture};
use splinelay_formats::{Decoders, Inputs};
use tempfile::TempDir;

/// Parts one input into several files.
const SEPARATOR: &[u8] = b"\n=====\n";

/// It starts with the small files that seeds name. `fuzz/run` removes it.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let files: [(&str, &[u8]); 5] = [
        ("ground.r16", &[0, 0, 0, 200, 0, 90, 0, 255]),
        ("texture.png", include_bytes!("../seeds/heightmap/holes.png")),
        ("mask.png", include_bytes!("../../rust/cli/tests/command/kit/mask.png")),
        ("brick.tga", include_bytes!("../../rust/cli/tests/command/kit/brick.tga")),
        ("track.preset.toml", b"actors = [{ class = 'post', step = 5000 }]"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
});

/// Reads all that the command does.
pub fn inputs() -> Inputs {
    Inputs::default().with_decoders(Decoders { fbx, draco, meshopt, picture, heights })
}

pub fn path(name: &str) -> PathBuf {
    FOLDER.path().join(name)
}

pub fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::write(path(name), bytes).unwrap();
    path(name)
}

/// What stands before the first separator, and what follows it.
pub fn split(input: &[u8]) -> (&[u8], &[u8]) {
    let at = input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
    at.map_or((input, &[]), |at| (&input[..at], &input[at + SEPARATOR.len()..]))
}
