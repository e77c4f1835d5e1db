//! A whole scene as text, to and from memory. It opens no file, and knows its assets only by their names.
//!
//! The scenes that the command lays out are read with the same code for their presets, points and attached ends.

mod catalogue;
pub(crate) mod contents;
mod ground;
mod host_links;
pub(crate) mod limits;
mod load;
pub(crate) mod placement;
pub(crate) mod presets;
mod read;
pub(crate) mod shape;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use ground::GroundSource;
pub use limits::MAX_SPLINES;
pub use placement::{Placement, default_name};
pub use read::{Remark, Surroundings};
use splinelay_core::settings::{Channel, Network, Override, Zone};

use crate::preset::Preset;

/// Finding a line takes a pass over the file, so later warnings go without.
pub(crate) const MOST_LOCATED_WARNINGS: usize = 200;

/// All is in our axes and units, and every path starts at the scene's folder.
#[derive(Debug, Default)]
pub struct SceneFile {
    /// These are the splines' styles, with their names. Each is whole, and links to no other.
    pub presets: Vec<(String, Arc<Preset>)>,
    pub splines: Vec<SplineEntry>,
    pub network: Network,
    pub ground: Option<GroundSource>,
    /// This has no style. It names what the overrides and the junctions use, and carries the looks of all materials.
    pub assets: Arc<Preset>,
    /// These are the lines of the keys that only the command's report uses.
    pub carried: String,
}

#[derive(Debug, Default)]
pub struct SplineEntry {
    /// Its name is empty if the file gives none.
    pub placement: Placement,
    /// This is an index into the scene's presets.
    pub preset: Option<usize>,
    /// Each of these and of the channels replaces the preset's of its name.
    pub zones: Vec<Zone>,
    pub channels: Vec<Channel>,
    pub overrides: Vec<Override>,
    /// These are the settings that only one engine has, under `engine.NAME.KEY`.
    pub engine: BTreeMap<String, String>,
}
