//! Plugs in the readers that the engine's library goes without.

use splinelay_decoders::{draco, fbx, heights, meshopt, picture};
use splinelay_formats::Decoders;

pub const ALL: Decoders = Decoders { fbx, draco, meshopt, picture, heights };
