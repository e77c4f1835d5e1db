//! The blocks that a level's roads enclose.

use splinelay_core::Block;

use super::SplinelayLevel;
use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::status::*;

/// The blocks between a level's roads at one time, in the order of their ids. Immutable.
pub struct SplinelayBlocks(Vec<Block>);

/// The ground that some roads enclose. Its points live as long as its list does.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayBlock {
    /// Its id, which stays while the same named roads lie round it.
    pub id: u64,
    /// Its outline in the world, along the outer edges of the pavements. The first point is not repeated at the end.
    pub points: *const SplinelayVec3,
    /// The number of `points`.
    pub point_count: usize,
}
growable!(SplinelayBlock, point_count);

/// Works out the blocks that the level's roads enclose, as seen from above. It uses each road's last rebuild, and looks
/// at every road. To fill blocks so that they follow their roads' edits, set a fill's `blocks` instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_level_blocks(
    level: *const SplinelayLevel,
    blocks: *mut *mut SplinelayBlocks,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let (level, blocks) = (object("level", level)?, output("blocks", blocks)?);
            blocks.write(hand_out(SplinelayBlocks(level.core.roads().blocks())));
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_blocks_free(blocks: *mut SplinelayBlocks) {
    // SAFETY: the crate's contract.
    unsafe { release(blocks) }
}

/// The number of blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_blocks_count(blocks: *const SplinelayBlocks) -> u32 {
    // SAFETY: the crate's contract.
    guard_value(|| unsafe { blocks.as_ref() }.map(|blocks| blocks.0.len() as u32))
}

/// Gives one of the blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_blocks_block(
    blocks: *const SplinelayBlocks,
    block_index: u32,
    block: *mut SplinelayBlock,
    size: usize,
    error: *mut SplinelayError,
) -> SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe {
        guard(error, || {
            let Block { id, outline } =
                found("block_index", block_index, object("blocks", blocks)?.0.get(block_index as usize))?;
            let value = SplinelayBlock { id: *id, points: outline.as_ptr().cast(), point_count: outline.len() };
            Ok(write("block", block, size, value)?)
        })
    }
}
