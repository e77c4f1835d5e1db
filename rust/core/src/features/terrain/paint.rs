//! The weights and the holes of one tile.

use glam::DVec2;

use super::bed::{Bed, Role};
use super::kernel::{SIDE, Sheet};
use super::pad::Pad;
use super::shaped::{Sampler, ShapedTerrain};
use crate::model::heights::{Terrain, Window};

/// In centimetres: a bank has the whole weight where the ground has moved by this much.
const BARE_DEPTH: f64 = 30.0;
/// In centimetres: ground that is less than this above a tunnel's floor is in nobody's way.
const FLOOR: f64 = 2.0;

/// Gives the samples of a tile that may be within `margin` of a pad, each with its u and v.
fn samples_near(pad: &Pad, margin: f64, terrain: &Terrain, tile: Window) -> impl Iterator<Item = ([u32; 2], DVec2)> {
    let window = terrain.window_over(&pad.bounds().grown(margin)).and_then(|window| window.intersection(&tile));
    window
        .unwrap_or_default()
        .samples()
        .map(move |[column, row]| ([column, row], pad.local(terrain.place_of(DVec2::new(column.into(), row.into())))))
}

/// Gives `raise` the weights of the paint with this name, each with its column and row in the tile. A sample may come
/// several times, or never.
pub(super) fn paint(
    shaped: &ShapedTerrain,
    tile: Window,
    name: &str,
    sheet: &mut Sheet,
    mut raise: impl FnMut([usize; 2], u8),
) {
    let (terrain, mut has_banks) = (&*shaped.terrain, false);
    let mut raise = |[column, row]: [u32; 2], weight: f64| {
        raise([column - tile.column, row - tile.row].map(|at| at as usize), (weight * 255.0 + 0.5) as u8);
    };
    shaped.for_each_part(&terrain.bounds_of(tile), |bed, _, part| {
        for paint in bed
            .settings()
            .paint
            .iter()
            .filter(|paint| paint.name == name && matches!(part.role, Role::Bed | Role::Apron))
        {
            has_banks |= paint.banks;
            for pad in &part.pads {
                let (middle, half) = paint.width.map_or((0.0, pad.half.y), |width| (pad.path, width / 2.0));
                let margin = paint.fade + paint.width.map_or(0.0, |_| half + (middle.abs() - pad.half.y).max(0.0));
                for (sample, at) in samples_near(pad, margin, terrain, tile) {
                    // On the outside of a bend a wide paint fans out, so each pad's reaches a little past its ends.
                    let fan = ((at.y - middle).abs() - pad.half.y).max(0.0) * 0.1;
                    let gap = DVec2::new(at.x.abs() - pad.half.x - fan, (at.y - middle).abs() - half).max(DVec2::ZERO);
                    raise(sample, 1.0 - gap.length() / paint.fade.max(1e-9));
                }
            }
        }
    });

    if has_banks {
        let paints_banks = |bed: &Bed| bed.settings().paint.iter().any(|paint| paint.name == name && paint.banks);
        shaped.shape_tile(tile, sheet, paints_banks);
        for sample @ [column, row] in tile.samples().filter(|_| !sheet.stamps.is_empty()) {
            let at = (row - tile.row) as usize * SIDE + (column - tile.column) as usize;
            let moved = terrain.world.space.length_from_host((sheet.shaped[at] - sheet.base[at]).abs().into());
            raise(sample, moved / BARE_DEPTH);
        }
    }
}

/// Marks each sample of a tile whose share of the ground may cross the inside of a tunnel.
///
/// That share reaches halfway to the samples around it, and a mark opens all four cells there. So no triangle is left
/// in the way, and the opening is at most one and a half cells wider than it needs to be.
pub(super) fn open_holes(shaped: &ShapedTerrain, tile: Window, holes: &mut [u8], stride: usize) {
    /// The border of a sample's share passes through the middles of these edges, which are counted from the sample.
    const EDGES: [[[i32; 2]; 2]; 8] = [
        [[0, 0], [1, 0]],
        [[0, 0], [-1, 0]],
        [[0, 0], [0, 1]],
        [[0, 0], [0, -1]],
        [[0, 0], [1, 1]],
        [[0, 0], [-1, -1]],
        [[-1, 0], [0, 1]],
        [[0, -1], [1, 0]],
    ];
    let (terrain, mut sampler) = (&*shaped.terrain, None);
    shaped.for_each_part(&terrain.bounds_of(tile), |_, _, part| {
        for pad in part.pads.iter().filter(|_| part.role == Role::Bore) {
            let sampler = sampler.get_or_insert_with(|| Sampler::new(shaped));
            let steps = [terrain.steps.x_axis, terrain.steps.y_axis].map(|step| pad.turned(step));
            let reach = pad.half + (steps[0].abs() + steps[1].abs()) / 2.0;
            for ([column, row], at) in
                samples_near(pad, terrain.diagonal, terrain, tile).filter(|(_, at)| at.abs().cmple(reach).all())
            {
                let mut above_floor = |[across, down]: [i32; 2]| {
                    let column = column.saturating_add_signed(across).min(terrain.whole.columns - 1);
                    let row = row.saturating_add_signed(down).min(terrain.whole.rows - 1);
                    let floor = pad.plane(at + steps[0] * f64::from(across) + steps[1] * f64::from(down));
                    terrain.in_world(sampler.height([column, row])) - floor
                };
                let own = above_floor([0, 0]);
                let heights = EDGES.map(|[from, to]| above_floor(from).midpoint(above_floor(to)));
                let (lowest, highest) =
                    (heights.into_iter().fold(own, f64::min), heights.into_iter().fold(own, f64::max));
                let hole = &mut holes[(row - tile.row) as usize * stride + (column - tile.column) as usize];
                *hole |= u8::from(highest > FLOOR && lowest < pad.headroom);
            }
        }
    });
}
