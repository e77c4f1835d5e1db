//! A scene of which only some splines are laid out at a time, each exactly as in the whole.
//!
//! A spline depends on the corridors that open gaps in it, on the beds that shape its ground, and on its bearers: the
//! earlier splines that it may land on. Corridors and beds need only a path, so they all stay in the level.
//! Bearers are laid out along with the spline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use splinelay_core::settings::Point;
use splinelay_core::spatial::SpatialIndex;
use splinelay_core::{Executor, Level, Spline, World};

use super::level::{locate, over_budget, rebuild};
use super::spline::SplineDef;
use super::upkeep::while_laid_out;
use super::{Scene, SceneOptions};
use crate::diagnostic::Result;
use crate::files::Inputs;
use crate::stamp::Stamp;

pub struct Stage<'a> {
    scene: Scene,
    world: World,
    defs: &'a [SplineDef<'a>],
    level: &'a Arc<Level>,
    executor: &'a dyn Executor,
    /// With each, all its bearers.
    shown: BTreeMap<usize, Spline>,
    /// One for each spline that was introduced.
    known: Vec<Known>,
    /// This has where each of those can be landed on, by its index.
    extents: SpatialIndex,
}

/// What outlives a spline's layout.
struct Known {
    byte_count: u64,
    bearers: Vec<usize>,
}

impl Stage<'_> {
    /// Reads the scene, and lends `work` a stage with nothing on it.
    pub fn open<T>(
        path: &Path,
        options: &SceneOptions,
        inputs: &mut Inputs,
        executor: &dyn Executor,
        work: impl FnOnce(&mut Stage, &Inputs) -> Result<T>,
    ) -> Result<T> {
        inputs.contents = Some(Stamp::EMPTY);
        Scene::read(path, options, inputs, |mut scene, defs, level, inputs| {
            let world = World::new(options.world()).map_err(scene.refusal())?;
            let claims = |def: &SplineDef| {
                let mut spline = def.to_spline(level, &world)?;
                spline.show_claims(executor).map(|()| spline)
            };
            let claimants =
                defs.iter().filter(|def| def.style.clearing.generated_width > 0.0 || def.style.land.terrain.is_some());
            scene.upkeep = scene.upkeep.with(claimants.clone());
            scene.upkeep.check(path, options.memory_budget)?;
            let _claims: Vec<_> =
                claimants.map(|def| claims(def).map_err(|error| locate(def, error, 0))).collect::<Result<_>>()?;
            scene.ground.iter().for_each(|ground| ground.take_shape(level));
            let (shown, known, extents) = Default::default();
            work(&mut Stage { scene, world, defs, level, executor, shown, known, extents }, inputs)
        })
    }

    /// A spline that is not shown has an empty layout, and no scatter is cleared.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A spline that is laid out without its bearers, and its points.
    pub fn editable(&self, index: usize) -> Result<(Spline, &[Point])> {
        Ok((self.lay_out(&[index])?.remove(0), &self.defs[index].points))
    }

    /// Shows each spline in turn to `visit`, and adds its warnings to the scene's. It comes before all else.
    pub(crate) fn introduce_all(&mut self, mut visit: impl FnMut(&Scene, usize) -> Result<()>) -> Result<()> {
        for index in self.known.len()..self.defs.len() {
            let (spline, bearers) = self.lay_out_on_bearers(index)?;
            let layout = spline.layout();
            self.extents.set(index as u64, layout.extent());
            self.known.push(Known { byte_count: layout.byte_count(), bearers });
            self.scene.warn_of_spline(index, &self.defs[index], layout)?;
            self.scene.splines[index].layout = layout.clone();
            visit(&self.scene, index)?;
            self.scene.splines[index].layout = Arc::default();
        }
        Ok(())
    }

    /// Only a layout tells where its rays go, and what they hit may send them farther.
    fn lay_out_on_bearers(&mut self, index: usize) -> Result<(Spline, Vec<usize>)> {
        let (mut spline, mut bearers) = (self.lay_out(&[index])?.remove(0), BTreeSet::new());
        loop {
            let under = self.extents.overlapping(spline.layout().lands_within().iter().copied());
            let count = bearers.len();
            bearers.extend(under.into_iter().map(|other| other as usize));
            self.show_only(&self.with_bearers(bearers.iter().copied(), &BTreeSet::new()))?;
            // Once the bearers stop growing, the rays are those of the whole scene.
            if bearers.len() == count {
                return Ok((spline, bearers.into_iter().collect()));
            }
            self.rebuild(&[index], vec![&mut spline])?;
        }
    }

    /// Each spline has the whole budget, so that whether it fits does not depend on what else is shown.
    fn lay_out(&self, indices: &[usize]) -> Result<Vec<Spline>> {
        let spline_of = |def: &SplineDef| def.to_spline(self.level, &self.world).map_err(|error| locate(def, error, 0));
        let mut splines = indices.iter().map(|&index| spline_of(&self.defs[index])).collect::<Result<Vec<_>>>()?;
        self.rebuild(indices, splines.iter_mut().collect())?;
        Ok(splines)
    }

    /// `indices` are the splines' own, in the scene.
    fn rebuild(&self, indices: &[usize], splines: Vec<&mut Spline>) -> Result<()> {
        let outcome = rebuild(splines, self.level, None, self.executor);
        outcome.map_err(|failure| locate(&self.defs[indices[failure.index]], failure.error, 0))
    }

    /// The splines, their bearers, and theirs in turn, but for those that are `had` with all their own.
    pub(crate) fn with_bearers(&self, splines: impl Iterator<Item = usize>, had: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::new(), splines.collect::<Vec<_>>());
        while let Some(index) = waiting.pop() {
            if !had.contains(&index) && found.insert(index) {
                waiting.extend(&self.known[index].bearers);
            }
        }
        found
    }

    /// What it takes to show them.
    pub(crate) fn byte_count(&self, splines: &BTreeSet<usize>) -> u64 {
        splines.iter().map(|&index| self.known[index].byte_count + while_laid_out(&self.defs[index])).sum()
    }

    /// What is left of the budget while nothing is shown.
    pub(crate) fn room(&self) -> u64 {
        self.scene.options.memory_budget - self.scene.upkeep.charge()
    }

    /// `splines` has all their bearers.
    pub(crate) fn show_only(&mut self, splines: &BTreeSet<usize>) -> Result<()> {
        let layouts: u64 = splines.iter().map(|&index| self.known[index].byte_count).sum();
        let needed = layouts + self.scene.upkeep.with(splines.iter().map(|&index| &self.defs[index])).charge();
        let budget = self.scene.options.memory_budget;
        if let Some(&last) = splines.last().filter(|_| needed > budget) {
            let what = "laying it out with the splines that share a cell with it or lie under it";
            return Err(over_budget(&self.defs[last], what, needed, budget));
        }
        for (index, _) in self.shown.extract_if(.., |index, _| !splines.contains(index)) {
            self.scene.splines[index].layout = Arc::default();
        }
        let missing: Vec<_> = splines.iter().copied().filter(|index| !self.shown.contains_key(index)).collect();
        for (&index, spline) in missing.iter().zip(self.lay_out(&missing)?) {
            self.scene.splines[index].layout = spline.layout().clone();
            self.shown.insert(index, spline);
        }
        Ok(())
    }
}
