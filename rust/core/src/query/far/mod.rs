//! Far billboards: all the trees or posts in one square cell of the world as one mesh, after Warhorse's Uberlod.
//!
//! The `atlas` holds a `picture` of each mesh. `sorting` finds each cell's instances, and `cells` makes them quads,
//! which a vertex shader turns to the camera. Unless it says otherwise, all is in the world, in our axes and units.

mod atlas;
mod cells;
mod picture;
pub mod raster;
mod sorting;

pub use atlas::{Atlas, AtlasDef, MAX_SPRITES, SpriteDef};
pub use cells::{Billboard, FarCell, FarCells, FarInstance, FarMesh};
pub use picture::{MAX_PICTURE_SIDE, MaterialLook, Picture};
pub use sorting::{Cell, Grid, Member, Sorting};
