//! `splinelay new`: writes a scene to start from, with the files that it needs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use splinelay_formats::{Diagnostic, Result};

use crate::args::DEFAULT_SCENE;
use crate::terminal;

/// Pairs files of the folder `examples` with their names.
macro_rules! examples {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../../examples/", $name)))),+]
    };
}

/// All that the scenes may name. A preset stands before the files that it names.
const FILES: &[(&str, &[u8])] = examples![
    "styles/fence.toml",
    "styles/pipe.toml",
    "styles/railway.toml",
    "styles/road.toml",
    "styles/street.toml",
    "styles/village_street.toml",
    "styles/wall.toml",
    "styles/wood.toml",
    "meshes/asphalt.png",
    "meshes/cable.glb",
    "meshes/country.glb",
    "meshes/hills.glb",
    "meshes/railway.glb",
    "meshes/road.glb",
    "meshes/trees.glb",
    "meshes/village.png",
];

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// A country road over hills
    Road,
    /// A lit street with a pavement and a guard rail
    Street,
    /// Two streets that form a junction, and shape the land
    Crossroads,
    /// A fence with a gate, round a field on a slope
    Fence,
    /// A stone wall on a slope
    Wall,
    /// A pipe run with elbows and supports
    Pipe,
    /// An electric railway with a platform
    Railway,
    /// Trees inside an outline
    Wood,
}

impl Kind {
    fn scene(self) -> &'static str {
        match self {
            Self::Road => include_str!("../../../examples/new/road.toml"),
            Self::Street => include_str!("../../../examples/new/street.toml"),
            Self::Crossroads => include_str!("../../../examples/new/crossroads.toml"),
            Self::Fence => include_str!("../../../examples/new/fence.toml"),
            Self::Wall => include_str!("../../../examples/new/wall.toml"),
            Self::Pipe => include_str!("../../../examples/new/pipe.toml"),
            Self::Railway => include_str!("../../../examples/new/railway.toml"),
            Self::Wood => include_str!("../../../examples/new/wood.toml"),
        }
    }
}

#[derive(Args)]
pub struct NewArgs {
    /// What the scene shows
    kind: Kind,
    /// The folder to write into, which is made if it is missing [default: the current one]
    folder: Option<PathBuf>,
}

pub fn run(args: &NewArgs) -> Result<()> {
    // In the checkout a scene lies one folder below its presets and meshes, and here it lies beside them.
    let scene = args.kind.scene().replace("\"../", "\"");
    let mut files = vec![(DEFAULT_SCENE, scene.as_bytes())];
    for &(name, bytes) in FILES {
        if files.iter().any(|file| str::from_utf8(file.1).is_ok_and(|text| text.contains(&format!("{name}\"")))) {
            files.push((name, bytes));
        }
    }

    let folder = args.folder.clone().unwrap_or_default();
    let mut missing = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        match path.symlink_metadata() {
            Err(_) => missing.push((path, bytes)),
            Ok(found) if found.len() == bytes.len() as u64 && fs::read(&path).is_ok_and(|own| own == bytes) => {}
            Ok(_) => {
                return Err(Diagnostic::new(&path, "is there already, so nothing was written; name another folder"));
            }
        }
    }
    let mut made = Vec::new();
    for (path, bytes) in &missing {
        if let Err(error) = create(path, bytes, &mut made) {
            made.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(Diagnostic::new(path, format!("cannot be written: {error}")));
        }
    }

    made.iter().for_each(|path| terminal::say(format_args!("wrote {}", path.display())));
    let scene = args.folder.as_ref().map(|folder| format!(" {}", quoted(&folder.join(DEFAULT_SCENE))));
    terminal::say(format_args!("To see it, run: splinelay build{}", scene.unwrap_or_default()));
    Ok(())
}

/// Writes a file that must not exist, and adds it to `made` as soon as it does.
fn create<'a>(path: &'a Path, bytes: &[u8], made: &mut Vec<&'a Path>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    made.push(path);
    file.write_all(bytes)
}

/// Spells a path so that it can be pasted into a shell.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|it| it.is_alphanumeric() || "._-:/".contains(it) || it == std::path::MAIN_SEPARATOR) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}
