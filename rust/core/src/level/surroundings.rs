//! A level as one rebuild sees it.

use std::sync::Arc;

use super::{Corridor, Heights, HostGround, Level, State};
use crate::hash::hash;
use crate::memory::List;
use crate::{Bounds, Layout};

/// What of its level a spline's layout depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interests {
    pub ground: bool,
    /// Where in the world its rays may hit other splines.
    pub lands_within: Option<Bounds>,
    /// How far from the path corridors may open a gap.
    pub gaps_within: Option<f64>,
}

/// The default is outside any level.
#[derive(Default)]
pub(crate) struct Surroundings(Option<(Arc<Level>, Arc<State>)>);

impl Surroundings {
    pub(crate) fn of(level: Option<&Arc<Level>>) -> Self {
        Self(level.map(|level| (level.clone(), level.state.lock().clone())))
    }

    /// Tells levels apart; zero for none.
    pub(crate) fn serial(&self) -> u64 {
        self.0.as_ref().map_or(0, |(level, _)| level.serial)
    }

    pub(crate) fn ground(&self) -> Option<&dyn HostGround> {
        self.0.as_ref()?.0.ground.as_deref().filter(|ground| ground.is_present())
    }

    pub(crate) fn ground_revision(&self) -> u64 {
        self.0.as_ref().map_or(0, |(_, state)| state.ground_revision)
    }

    /// In the world. `None` if it may have changed anywhere.
    pub(crate) fn ground_changes_since(&self, revision: u64) -> Option<List<Bounds>> {
        let Some((_, state)) = &self.0 else { return Some(List::new()) };
        let first = state.ground_changes.len().checked_sub((state.ground_revision - revision) as usize)?;
        Some(state.ground_changes.range(first..).copied().collect())
    }

    fn layouts(&self) -> impl Iterator<Item = &Arc<Layout>> {
        self.0.iter().flat_map(|(_, state)| state.layouts.values())
    }

    /// Of the other splines.
    pub(crate) fn corridors_above<'a>(&'a self, own: &'a Layout) -> impl Iterator<Item = &'a Arc<Corridor>> {
        let all = self.0.iter().flat_map(|(_, state)| &state.corridors);
        let others = all.filter(|(serial, _)| **serial != own.spline_serial).map(|(_, corridor)| corridor);
        others.filter(|corridor| corridor.priority > own.settings.priority)
    }

    /// Of the splines that `own` can land on within `bounds`.
    pub(crate) fn layouts_under<'a>(
        &'a self,
        own: &'a Layout,
        bounds: Bounds,
    ) -> impl Iterator<Item = &'a Arc<Layout>> {
        let earlier = self
            .layouts()
            .filter(|other| other.spline_serial != own.spline_serial && other.settings.order < own.settings.order);
        earlier.filter(move |other| other.extent().overlaps(&bounds))
    }

    /// A hash of all that `layout` reads here. It does not depend on the order of the level's splines.
    pub(crate) fn fingerprint(&self, layout: &Layout) -> u64 {
        let Interests { ground, lands_within, gaps_within } = layout.interests;
        let reach = gaps_within.map(|reach| reach * layout.settings.transform.scale.abs().max_element());
        let is_near = |corridor: &&Arc<Corridor>| {
            reach.is_some_and(|reach| corridor.may_cut(&layout.area().grown(reach), Heights::Any))
        };
        let cutters = self.corridors_above(layout).filter(is_near).map(|corridor| corridor.serial);
        let bearers = lands_within
            .into_iter()
            .flat_map(|bounds| self.layouts_under(layout, bounds))
            .map(|other| other.content_serial);
        let others = cutters.chain(bearers).fold(0, |sum: u64, serial| sum.wrapping_add(hash([serial])));
        hash([self.serial(), if ground { self.ground_revision() } else { 0 }, others])
    }
}
