//! The first pass, which sees one spline at a time and keeps what all the cells' files have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec2, Quat, Vec3};
use splinelay_core::far::{Cell, FarCells, Grid, Member, Sorting};
use splinelay_core::geometry::Chunk;
use splinelay_core::settings::Handle;
use splinelay_core::{Bounds, Executor, Group, Mesh, Transform};

use crate::diagnostic::{Diagnostic, Result, byte_size};
use crate::export::{Cutter, bake_some, missed_tolerances, plan_geometry};
use crate::scene::{Scene, SceneSpline, Stage};

/// About what it takes to list one chunk in one cell, with that cell's names and its line of the manifest.
const CUT_BYTES: u64 = 1024;

pub struct Survey {
    pub(super) grid: Grid,
    /// None is empty.
    pub(super) cells: BTreeMap<Cell, Contents>,
    /// In the order of the atlas's tiles.
    sprites: Vec<Sprite>,
    /// The parts into which chunks are cut, over all splines.
    cut_count: u64,
    /// These are about the triangles, and so are not among the scene's.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub splines: BTreeSet<usize>,
    /// A spline and one of its chunks each, in order.
    pub chunks: Vec<(usize, usize)>,
    pub far_instances: usize,
    /// Around the cell's instances, which are never cut, in the world.
    pub instance_bounds: Option<Bounds>,
}

struct Sprite {
    mesh: Arc<Mesh>,
    materials: Vec<Handle>,
    /// The largest of any instance, in width and in height.
    scale: DVec2,
}

/// In the world. An actor has none.
fn instance_bounds(spline: &SceneSpline, member: &Member) -> Option<Bounds> {
    let mesh = spline.layout.group(member.group)?.mesh?;
    let run = spline.layout.run(member.group, member.run)?;
    let instance = &run.instances[member.place];
    let transform = Transform {
        position: run.origin + Vec3::from(instance.position).as_dvec3(),
        rotation: Quat::from_array(instance.rotation).as_dquat(),
        scale: Vec3::from(instance.scale).as_dvec3(),
    };
    Some(Bounds::around(mesh.bounds().corners().map(|corner| spline.transform.apply(transform.apply(corner)))))
}

impl Survey {
    /// The grid's cells are whole metres. Afterwards the scene has all its warnings.
    pub fn take(stage: &mut Stage, grid: Grid, executor: &dyn Executor) -> Result<Self> {
        let mut survey = Self { grid, cells: BTreeMap::new(), sprites: Vec::new(), cut_count: 0, warnings: Vec::new() };
        stage.introduce_all(|scene, index| survey.add_spline(scene, index, executor))?;
        Ok(survey)
    }

    fn add_spline(&mut self, scene: &Scene, index: usize, executor: &dyn Executor) -> Result<()> {
        let spline = &scene.splines[index];
        let sprites: Vec<_> = spline.layout.groups().map(|group| self.sprite_of(&group)).collect();
        let pieces = Sorting::new(vec![spline.layout.clone()], self.grid, |group| !group.needs_baking)
            .map_err(scene.refusal())?;
        for cell in pieces.cells() {
            let contents = self.cells.entry(cell).or_default();
            contents.splines.insert(index);
            for member in pieces.members(cell) {
                let bounds = instance_bounds(spline, &member);
                contents.instance_bounds =
                    contents.instance_bounds.into_iter().chain(bounds).reduce(|a, b| a.union(&b));
                if let Some(sprite) = sprites[member.group] {
                    self.sprites[sprite].scale = self.sprites[sprite].scale.max(member.scale);
                    contents.far_instances += 1;
                }
            }
        }
        self.add_chunks(scene, index, executor)
    }

    /// A chunk belongs to every cell in which it has triangles, and only baking it tells which those are.
    fn add_chunks(&mut self, scene: &Scene, index: usize, executor: &dyn Executor) -> Result<()> {
        let geometry = plan_geometry(scene, index, false, executor)?;
        self.warnings.extend(missed_tolerances(scene, index, &geometry));
        let (grid, budget) = (self.grid, scene.options.memory_budget);
        let cutter = |chunk: &Chunk| Cutter::new(&grid, &scene.splines[index].transform, chunk);
        let mut cells_of: Vec<BTreeSet<Cell>> =
            geometry.chunks().iter().map(|chunk| cutter(chunk).only_cell().into_iter().collect()).collect();

        let crossing: Vec<usize> = (0..cells_of.len()).filter(|&number| cells_of[number].is_empty()).collect();
        let mut numbers = crossing.iter();
        bake_some(scene, &geometry, &crossing, executor, &mut |chunk, parts| {
            let most = (budget / CUT_BYTES).saturating_sub(self.cut_count);
            let cells = cutter(chunk).cells(parts, most as usize).ok_or_else(|| {
                let budget = byte_size(budget);
                let message = format!("listing the cells that it crosses needs more than the budget of {budget}; use a larger --cell-size, or raise it");
                Diagnostic::new(&scene.path, message).with_key(format!("splines[{index}]"))
            })?;
            self.cut_count += cells.len() as u64;
            if let Some(&number) = numbers.next() {
                cells_of[number] = cells;
            }
            Ok(())
        })?;

        for (number, cells) in cells_of.into_iter().enumerate() {
            for cell in cells {
                let contents = self.cells.entry(cell).or_default();
                contents.splines.insert(index);
                contents.chunks.push((index, number));
            }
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
