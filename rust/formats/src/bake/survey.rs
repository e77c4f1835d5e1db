//! The first pass, which sees one spline at a time and keeps what all the cells' files have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec2;
use splinelay_core::far::{Cell, FarCells, Grid, Sorting};
use splinelay_core::geometry::Geometry;
use splinelay_core::settings::Handle;
use splinelay_core::{Executor, Group, Mesh, Space};

use crate::diagnostic::Result;
use crate::export::plan_geometry;
use crate::scene::{Scene, SceneSpline, Stage};

pub struct Survey {
    pub(super) grid: Grid,
    /// None is empty.
    pub(super) cells: BTreeMap<Cell, Contents>,
    /// In the order of the atlas's tiles.
    sprites: Vec<Sprite>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub splines: BTreeSet<usize>,
    pub far_instances: usize,
}

struct Sprite {
    mesh: Arc<Mesh>,
    materials: Vec<Handle>,
    /// The largest of any instance, in width and in height.
    scale: DVec2,
}

/// The cell of each chunk's middle.
pub(super) fn chunk_cells(grid: &Grid, spline: &SceneSpline, geometry: &Geometry) -> impl Iterator<Item = Cell> {
    let middles = geometry.chunks().iter().map(|chunk| Space::GLTF.position_from_host(chunk.bounds.center()));
    middles.map(|middle| grid.cell_at(spline.transform.apply(middle)))
}

impl Survey {
    /// The grid's cells are whole metres. Afterwards the scene has all its warnings.
    pub fn take(stage: &mut Stage, grid: Grid, executor: &dyn Executor) -> Result<Self> {
        let mut survey = Self { grid, cells: BTreeMap::new(), sprites: Vec::new() };
        stage.introduce_all(|scene, index| survey.add_spline(scene, index, executor))?;
        Ok(survey)
    }

    fn add_spline(&mut self, scene: &Scene, index: usize, executor: &dyn Executor) -> Result<()> {
        let spline = &scene.splines[index];
        let sprites: Vec<_> = spline.layout.groups().map(|group| self.sprite_of(&group)).collect();
        let pieces = Sorting::new(vec![spline.layout.clone()], self.grid, |_| true).map_err(scene.refusal())?;
        for cell in pieces.cells() {
            let contents = self.cells.entry(cell).or_default();
            contents.splines.insert(index);
            for member in pieces.members(cell) {
                if let Some(sprite) = sprites[member.group] {
                    self.sprites[sprite].scale = self.sprites[sprite].scale.max(member.scale);
                    contents.far_instances += 1;
                }
            }
        }
        for cell in chunk_cells(&self.grid, spline, &plan_geometry(scene, index, false, executor)?) {
            self.cells.entry(cell).or_default().splines.insert(index);
        }
        Ok(())
    }

    /// Adds one if the group is the first with its mesh and materials.
    fn sprite_of(&mut self, group: &Group) -> Option<usize> {
        let mesh = group.mesh.filter(|_| group.far)?;
        let fits = |sprite: &Sprite| sprite.mesh == *mesh && sprite.materials == group.materials;
        self.sprites.iter().position(fits).or_else(|| {
            self.sprites.push(Sprite { mesh: mesh.clone(), materials: group.materials.to_vec(), scale: DVec2::ZERO });
            Some(self.sprites.len() - 1)
        })
    }

    /// What the atlas shows: each far mesh, in each set of materials that it wears.
    pub fn far_meshes(&self) -> impl Iterator<Item = (&Arc<Mesh>, &[Handle])> {
        self.sprites.iter().map(|sprite| (&sprite.mesh, sprite.materials.as_slice()))
    }

    /// The far material's constant, if there are far instances.
    pub(super) fn size(&self) -> Option<f64> {
        self.sprites.iter().map(|sprite| FarCells::size_for(&sprite.mesh, sprite.scale)).reduce(f64::max)
    }
}
