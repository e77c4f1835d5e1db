//! Which instances stand in which cell. It keeps only each cell's runs, and finds the instances again when asked.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, Quat, Vec3};

use crate::base::check;
use crate::base::limits::MAX_COORDINATE;
use crate::base::memory::List;
use crate::model::mesh::turn;
use crate::{Group, Layout, PieceKind, Result, Transform};

/// Counted along the world's X and Y. They sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

/// The terrain reaches from the world's origin along +X and +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub cell_size: f64,
    pub terrain_size: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self { cell_size: 6400.0, terrain_size: 409_600.0 }
    }
}

impl Grid {
    pub fn check(&self) -> Result<()> {
        check::between("cell_size", self.cell_size, 100.0, MAX_COORDINATE)?;
        check::extent("terrain_size", self.terrain_size)
    }

    pub fn cell_at(&self, position: DVec3) -> Cell {
        let cell = (position / self.cell_size).floor();
        Cell { y: cell.y as i32, x: cell.x as i32 }
    }

    /// `None` outside the terrain.
    pub fn index(&self, Cell { y, x }: Cell) -> Option<u64> {
        let side = (self.terrain_size / self.cell_size).ceil() as u64;
        let [y, x] = [y, x].map(|along| u64::try_from(along).ok().filter(|&along| along < side));
        Some(y? * side + x?)
    }

    /// Its least corner, at a height of zero.
    pub fn corner(&self, Cell { y, x }: Cell) -> DVec3 {
        DVec3::new(x.into(), y.into(), 0.0) * self.cell_size
    }
}

/// An instance or an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// Indices: of the layout, its group, the group's run, and the place in that.
    pub layout: usize,
    pub group: usize,
    pub run: usize,
    pub place: usize,
    /// The piece's origin.
    pub pivot: DVec3,
    /// Of the piece's width and of its height, without a sign.
    pub scale: DVec2,
}

pub struct Sorting {
    layouts: Vec<Arc<Layout>>,
    grid: Grid,
    /// A layout, a group and a run each.
    runs: BTreeMap<Cell, List<[u32; 3]>>,
}

fn members(layouts: &[Arc<Layout>], address: [u32; 3]) -> impl Iterator<Item = Member> {
    let [layout, group, run] = address.map(|index| index as usize);
    let source = &*layouts[layout];
    let (space, to_world) = (source.curve.world.space(), source.curve.settings.transform);
    // An instance's transform ends with its mesh-to-piece transform, which is undone here.
    let mesh = source.group(group).and_then(|group| group.mesh);
    let (to_piece, forward) = mesh.map(|mesh| (mesh.to_piece, mesh.forward)).unwrap_or_default();
    let shrink = to_piece.scale.map(|scale| if scale == 0.0 { 0.0 } else { scale.recip() });
    let pivot = to_piece.rotation.inverse() * -to_piece.position * shrink;

    let (origin, instances) = source.run(group, run).map(|run| (run.origin, run.instances)).unwrap_or_default();
    instances.iter().enumerate().map(move |(place, instance)| {
        let transform = space.transform_from_host(&Transform {
            position: origin + Vec3::from(instance.position).as_dvec3(),
            rotation: Quat::from_array(instance.rotation).as_dquat(),
            scale: Vec3::from(instance.scale).as_dvec3(),
        });
        let scale = (turn(forward, transform.scale * shrink) * to_world.scale).abs();
        let scale = DVec2::new((scale.x + scale.y) / 2.0, scale.z);
        Member { layout, group, run, place, pivot: to_world.apply(transform.apply(pivot)), scale }
    })
}

impl Sorting {
    /// Sorts the instances and actors of the groups that are `wanted`.
    pub fn new(layouts: Vec<Arc<Layout>>, grid: Grid, wanted: impl Fn(&Group) -> bool) -> Result<Self> {
        grid.check()?;
        let mut runs: BTreeMap<Cell, List<[u32; 3]>> = BTreeMap::new();
        for (number, layout) in (0..).zip(&layouts) {
            let groups =
                (0..).zip(layout.groups()).filter(|(_, group)| group.kind != PieceKind::Segment && wanted(group));
            for address in
                groups.flat_map(|(index, group)| (0..group.run_count as u32).map(move |run| [number, index, run]))
            {
                for member in members(&layouts, address) {
                    let list = runs.entry(grid.cell_at(member.pivot)).or_default();
                    list.extend((list.last() != Some(&address)).then_some(address));
                }
            }
        }
        Ok(Self { layouts, grid, runs })
    }

    /// None is empty.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs.keys().copied()
    }

    /// In order of layout, group, run and place.
    pub fn members(&self, cell: Cell) -> impl Iterator<Item = Member> {
        let runs = self.runs.get(&cell).into_iter().flatten();
        runs.flat_map(|&address| members(&self.layouts, address))
            .filter(move |member| self.grid.cell_at(member.pivot) == cell)
    }
}
