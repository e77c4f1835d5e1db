//! The terrain as some beds shape it, a window at a time.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::bed::{Bed, Part, Role};
use super::kernel::{Banks, SIDE, Shape, Sheet, Stamp};
use super::pad::Pad;
use super::paint;
use crate::base::limits::MAX_PAINTS;
use crate::base::memory::{List, list};
use crate::base::tree::Tree;
use crate::base::{check, jobs, simd};
use crate::model::heights::{Terrain, Window};
use crate::{Bounds, Error, Executor, Result};

/// The tiles that a level lists have this many samples along each side, but for those at the terrain's far edges.
pub const TILE_SIDE: u32 = SIDE as u32;
/// A [`Sampler`] shapes patches of this many samples a side, and keeps a square of this many patches a side.
const PATCH_SIDE: u32 = 16;
const KEPT_PATCHES: u32 = 4;

/// Where one window of the terrain goes. Each list is packed, row by row, and `None` is skipped.
#[derive(Default)]
pub struct TerrainTarget<'a> {
    pub window: Window,
    /// These are above the grid's origin, in the host's units.
    pub heights: Option<&'a mut [f32]>,
    /// Each is 1 where the cells around its sample are left out, and otherwise 0.
    pub holes: Option<&'a mut [u8]>,
    /// Each sample has one for each paint that was asked for, from 0 to 255.
    pub weights: Option<&'a mut [u8]>,
}

/// How much ground was moved, in the host's units cubed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    pub cut: f64,
    pub fill: f64,
}

/// A level's terrain with its beds as they were at one time. It holds no heights.
pub struct ShapedTerrain {
    pub(super) terrain: Arc<Terrain>,
    /// Each has the banks of its bed, and those of its folds.
    beds: List<(Arc<Bed>, [Banks; 2])>,
    tree: Tree,
}

impl Terrain {
    /// Gives how far beyond its box a part of a bed may change samples. Its pads are widened by a cell's diagonal, and
    /// holes depend on the samples next to them.
    pub(crate) fn margin(&self) -> f64 {
        2.5 * self.diagonal
    }

    /// Gives the tiles that have a sample within the margin of a box. Each is a number that rises row by row.
    pub(crate) fn tiles_over(&self, bounds: &Bounds) -> impl Iterator<Item = u32> + use<> {
        let Window { column, row, columns, rows } = self.window_over(&bounds.grown(self.margin())).unwrap_or_default();
        let tiles = |first: u32, count: u32| first / TILE_SIDE..(first + count).div_ceil(TILE_SIDE);
        let each_row = self.whole.columns.div_ceil(TILE_SIDE);
        tiles(row, rows).flat_map(move |row| tiles(column, columns).map(move |column| row * each_row + column))
    }

    pub(crate) fn tile(&self, number: u32) -> Window {
        let each_row = self.whole.columns.div_ceil(TILE_SIDE);
        let (column, row) = (number % each_row * TILE_SIDE, number / each_row * TILE_SIDE);
        let tile = Window { column, row, columns: TILE_SIDE, rows: TILE_SIDE };
        tile.intersection(&self.whole).expect("the tile is on the grid")
    }
}

impl ShapedTerrain {
    pub(crate) fn new(terrain: Arc<Terrain>, beds: impl IntoIterator<Item = Arc<Bed>>) -> Self {
        let with_folds = |banks: Banks| [banks, Banks { tangents: [banks.tangents[0], None], ..banks }];
        let beds: List<_> = beds.into_iter().map(|bed| (bed.clone(), with_folds(Banks::new(bed.settings())))).collect();
        Self { terrain, tree: Tree::new(beds.iter().map(|(bed, _)| bed.boxes.bounds())), beds }
    }

    /// Gives `visit` each part that may change a sample within `bounds`.
    pub(super) fn for_each_part<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(&'a Bed, &'a Banks, &'a Part)) {
        let bounds = bounds.grown(self.terrain.margin()).flat();
        self.tree.any_near(&bounds, |index| {
            let (bed, banks) = &self.beds[index];
            bed.boxes.for_each(&bounds, |part| {
                let part = &bed.parts[part].2;
                visit(bed, &banks[usize::from(part.role == Role::Fold)], part);
            });
            false
        });
    }

    /// Gives the pads of the beds that may change a sample within `bounds`.
    pub(super) fn pads_near(&self, bounds: &Bounds) -> List<(&Pad, &Banks)> {
        let mut pads = List::new();
        self.for_each_part(bounds, |_, banks, part| {
            pads.extend(part.pads.iter().filter(|_| part.role != Role::Bore).map(|pad| (pad, banks)))
        });
        pads
    }

    /// Says whether any spline may change a window. If not, it is the base, with no paint and no new holes.
    pub fn reaches(&self, window: Window) -> bool {
        let mut is_reached = false;
        self.for_each_part(&self.terrain.bounds_of(window), |_, _, _| is_reached = true);
        is_reached
    }

    /// Gives the name of each paint, once and in order.
    pub fn paint_names(&self) -> Vec<&str> {
        let paints = self.beds.iter().flat_map(|(bed, _)| &bed.settings().paint);
        let mut names: List<_> = paints.map(|paint| paint.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names.into()
    }

    /// Shapes a window of at most a tile's size with the beds that `counts`, and gives its heights with a stride of
    /// [`SIDE`]. The sheet then has its base too.
    pub(super) fn shape_tile<'s>(
        &self,
        tile: Window,
        sheet: &'s mut Sheet,
        counts: impl Fn(&Bed) -> bool,
    ) -> &'s [f32] {
        let terrain = &*self.terrain;
        sheet.stamps.clear();
        self.for_each_part(&terrain.bounds_of(tile), |bed, banks, part| {
            if part.role != Role::Bore && counts(bed) {
                sheet.stamps.extend(part.pads.iter().filter_map(|pad| Stamp::new(pad, banks, terrain, tile)));
            }
        });
        terrain.heights.read(tile, &mut sheet.base, SIDE);
        if sheet.stamps.is_empty() {
            return &sheet.base;
        }
        simd::run(terrain.world.simd, Shape { sheet, tile });
        &sheet.shaped
    }

    /// Fills the targets. `paints` names the weights that each sample gets.
    pub fn shape(&self, targets: Vec<TerrainTarget>, paints: &[&str], executor: &dyn Executor) -> Result<()> {
        check::count("paints", paints.len(), MAX_PAINTS)?;
        check::list("buffers", &targets, usize::MAX, |target| self.check(target, paints.len()))?;
        let mut bands = List::new();
        for TerrainTarget { window, mut heights, mut holes, mut weights } in targets {
            for window in window.split([u32::MAX, TILE_SIDE]) {
                let count = window.sample_count();
                bands.push(TerrainTarget {
                    window,
                    heights: heights.as_mut().and_then(|rest| rest.split_off_mut(..count)),
                    holes: holes.as_mut().and_then(|rest| rest.split_off_mut(..count)),
                    weights: weights.as_mut().and_then(|rest| rest.split_off_mut(..count * paints.len())),
                });
            }
        }
        let per_job = bands.len().div_ceil(64).max(2);
        jobs::run_chunks(executor, &mut bands, per_job, |bands| {
            let mut sheet = Sheet::new(SIDE);
            bands.iter_mut().for_each(|band| self.shape_band(band, paints, &mut sheet));
        })
    }

    fn check(&self, target: &TerrainTarget, paint_count: usize) -> Result<()> {
        let (window, whole) = (target.window, self.terrain.whole);
        let fits = |first: u32, count: u32, all: u32| first.checked_add(count).is_some_and(|end| end <= all);
        if !fits(window.column, window.columns, whole.columns) || !fits(window.row, window.rows, whole.rows) {
            let message = format!("expected one within the terrain's {} × {} samples", whole.columns, whole.rows);
            return Err(Error::invalid("window", message));
        }
        let rooms = [
            ("heights", target.heights.as_ref().map(|list| list.len()), 1),
            ("holes", target.holes.as_ref().map(|list| list.len()), 1),
            ("weights", target.weights.as_ref().map(|list| list.len()), paint_count),
        ];
        match rooms.into_iter().find(|(_, room, each)| room.is_some_and(|room| room < window.sample_count() * each)) {
            Some((field, ..)) => Err(Error::invalid(field, "expected room for each sample of the window")),
            None => Ok(()),
        }
    }

    /// Fills a target of at most a tile's rows.
    fn shape_band(&self, band: &mut TerrainTarget, paints: &[&str], sheet: &mut Sheet) {
        let stride = band.window.columns as usize;
        band.weights.iter_mut().for_each(|weights| weights.fill(0));
        for tile in band.window.split([TILE_SIDE; 2]) {
            let (first, columns) = ((tile.column - band.window.column) as usize, tile.columns as usize);
            if band.heights.is_some() || band.holes.is_some() {
                let shaped = self.shape_tile(tile, sheet, |_| true).chunks(SIDE).map(|row| &row[..columns]);
                for (at, row) in (0..tile.rows as usize).map(|row| row * stride + first).zip(shaped) {
                    band.heights.iter_mut().for_each(|heights| heights[at..at + columns].copy_from_slice(row));
                    let holes = band.holes.iter_mut().flat_map(|holes| &mut holes[at..at + columns]);
                    holes.zip(row).for_each(|(hole, height)| *hole = u8::from(!height.is_finite()));
                }
            }
            if let Some(holes) = &mut band.holes {
                paint::open_holes(self, tile, &mut holes[first..], stride);
            }
            for (index, name) in paints.iter().enumerate() {
                let Some(weights) = &mut band.weights else { break };
                paint::paint(self, tile, name, sheet, |[column, row], weight| {
                    let own = &mut weights[(row * stride + first + column) * paints.len() + index];
                    *own = weight.max(*own);
                });
            }
        }
    }

    /// Gives how much ground its beds move.
    pub(crate) fn volumes(&self) -> Volumes {
        let terrain = &*self.terrain;
        let boxes = self.beds.iter().flat_map(|(bed, _)| bed.boxes.iter());
        let mut tiles: List<_> = boxes.flat_map(|bounds| terrain.tiles_over(bounds)).collect();
        tiles.sort_unstable();
        tiles.dedup();

        // A sample on the grid's edge stands for half as much ground.
        let share = |at: u32, count: u32| if at == 0 || at == count - 1 { 0.5 } else { 1.0 };
        let (mut sheet, mut sums) = (Sheet::new(SIDE), [0.0; 2]);
        for tile in tiles.into_iter().map(|number| terrain.tile(number)) {
            self.shape_tile(tile, &mut sheet, |_| true);
            for [column, row] in tile.samples().filter(|_| !sheet.stamps.is_empty()) {
                let at = (row - tile.row) as usize * SIDE + (column - tile.column) as usize;
                let rise = f64::from(sheet.shaped[at] - sheet.base[at]);
                if rise.abs() > 0.0 {
                    let area = share(column, terrain.whole.columns) * share(row, terrain.whole.rows);
                    sums[usize::from(rise > 0.0)] += rise.abs() * area;
                }
            }
        }
        let cell = terrain.steps.determinant().abs() * terrain.world.space.length_to_host(1.0).powi(2);
        Volumes { cut: sums[0] * cell, fill: sums[1] * cell }
    }
}

/// Reads single samples of the shaped terrain. It is quick while each is near the last.
pub(super) struct Sampler<'a> {
    shaped: &'a ShapedTerrain,
    sheet: Sheet,
    /// Each has a patch's column and row, and its heights.
    patches: List<([u32; 2], [f32; (PATCH_SIDE * PATCH_SIDE) as usize])>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(shaped: &'a ShapedTerrain) -> Self {
        let patches = list![([u32::MAX; 2], [0.0; _]); (KEPT_PATCHES * KEPT_PATCHES) as usize];
        Self { shaped, sheet: Sheet::new(PATCH_SIDE as usize), patches }
    }

    /// The sample must be on the grid.
    #[inline]
    pub(super) fn height(&mut self, [column, row]: [u32; 2]) -> f32 {
        let wanted @ [across, down] = [column / PATCH_SIDE, row / PATCH_SIDE];
        let (held, heights) = &mut self.patches[(down % KEPT_PATCHES * KEPT_PATCHES + across % KEPT_PATCHES) as usize];
        if std::mem::replace(held, wanted) != wanted {
            let patch =
                Window { column: across * PATCH_SIDE, row: down * PATCH_SIDE, columns: PATCH_SIDE, rows: PATCH_SIDE };
            let patch = patch.intersection(&self.shaped.terrain.whole).expect("the sample is on the grid");
            let rows = self.shaped.shape_tile(patch, &mut self.sheet, |_| true).chunks(SIDE);
            heights
                .chunks_mut(PATCH_SIDE as usize)
                .zip(rows)
                .for_each(|(own, row)| own.copy_from_slice(&row[..own.len()]));
        }
        heights[(row % PATCH_SIDE * PATCH_SIDE + column % PATCH_SIDE) as usize]
    }

    /// Does what [`Terrain::surface`] does.
    pub(super) fn surface(&mut self, place: DVec2) -> Option<(f64, DVec3)> {
        self.shaped.terrain.surface(place, |Window { column, row, .. }| {
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[across, down]| self.height([column + across, row + down]))
        })
    }
}
