//! What differs between one layout and the next.

use std::ops::Range;

use super::{Group, LayerTrack, PlacedLayers, Run, RunAddress, RunData};
use crate::base::hash::IdMap;
use crate::base::memory::List;
use crate::curve::Curve;
use crate::features::pieces::plan::{Asset, CompiledLayer, PieceKind};

/// A layout's changes come in this order, so that they can be applied one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    RunRemoved,
    GroupRemoved,
    GroupAdded,
    /// Its mesh, class, materials or finish changed. That alone moves no piece.
    GroupChanged,
    RunChanged,
    RunAdded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub kind: ChangeKind,
    pub group_id: u64,
    /// Zero for a change of a group.
    pub run_id: u64,
    /// The run's pieces that are new or differ.
    pub pieces: Range<u32>,
    /// How many pieces the run had before.
    pub previous_count: u32,
    /// In `changed_groups`.
    group: Option<usize>,
    run: Option<RunAddress>,
    order: usize,
    /// It is one of the changes of the road's corners.
    pub(crate) is_of_corners: bool,
}

impl PlacedLayers {
    /// The differences from the revision before.
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Lists the changes of a road's corners among its own.
    pub(crate) fn adopt_changes(&mut self, corners: &Self) {
        let first = self.changes.len();
        let adopted = |change: &Change| Change { order: first + change.order, is_of_corners: true, ..change.clone() };
        self.changes.extend(corners.changes.iter().map(adopted));
        self.changes.sort_unstable_by_key(|change| (change.kind, change.order));
    }

    /// `None` for a removal.
    pub(crate) fn changed_group(&self, change: &Change) -> Option<Group<'_>> {
        Some(self.changed_groups.group(&self.tracks, change.group?))
    }

    /// `None` unless a run was added or changed.
    pub(crate) fn changed_run(&self, curve: &Curve, change: &Change) -> Option<Run<'_>> {
        Some(self.run_at(curve, change.run?))
    }

    fn push_change(&mut self, kind: ChangeKind, group_id: u64, group: Option<usize>) -> &mut Change {
        let order = self.changes.len();
        self.changes.push(Change {
            kind,
            group_id,
            run_id: 0,
            pieces: 0..0,
            previous_count: 0,
            group,
            run: None,
            order,
            is_of_corners: false,
        });
        &mut self.changes[order]
    }
}

#[derive(Default)]
struct Tally {
    pieces: usize,
    runs: usize,
    /// These hold during one rebuild.
    is_touched: bool,
    is_restyled: bool,
    record: Option<usize>,
}

/// Counts each group's runs from one rebuild to the next, to tell when a group comes or goes.
#[derive(Default)]
pub(crate) struct ChangeLog {
    tallies: IdMap<Tally>,
    /// Group ids, each with whether it existed before.
    touched: List<(u64, bool)>,
    /// A rebuild has begun to log and the spline has not taken its result, so the tallies belong to no layout.
    is_open: bool,
}

impl ChangeLog {
    /// Starts to log the changes from `old`. If the last rebuild failed halfway through, it counts `old` anew.
    pub(super) fn begin(&mut self, old: &PlacedLayers) {
        if std::mem::replace(&mut self.is_open, true) {
            self.tallies.clear();
            self.touched.clear();
            for run in old.tracks.iter().flat_map(LayerTrack::runs) {
                let tally = self.tallies.entry(run.group.id).or_default();
                tally.runs += 1;
                tally.pieces += run.len() as usize;
            }
        }
    }

    fn touch(&mut self, group_id: u64) -> &mut Tally {
        let tally = self.tallies.entry(group_id).or_default();
        if !std::mem::replace(&mut tally.is_touched, true) {
            self.touched.push((group_id, tally.runs > 0));
        }
        tally
    }

    /// Touches a group that is in the new layout, and describes it there.
    fn describe(&mut self, layers: &mut PlacedLayers, track: usize, run: &RunData) -> &mut Tally {
        let tally = self.touch(run.group.id);
        tally.record.get_or_insert_with(|| layers.changed_groups.push(&layers.tracks, track, &run.group));
        tally
    }

    pub(super) fn run_removed(&mut self, layers: &mut PlacedLayers, run: &RunData) {
        let tally = self.touch(run.group.id);
        (tally.runs, tally.pieces) = (tally.runs - 1, tally.pieces - run.len() as usize);
        let change = layers.push_change(ChangeKind::RunRemoved, run.group.id, None);
        (change.run_id, change.previous_count) = (run.id, run.len());
    }

    /// `old_count` is that of the run's earlier self, if it had one.
    pub(super) fn run_placed(
        &mut self,
        layers: &mut PlacedLayers,
        address: RunAddress,
        run: &RunData,
        old_count: Option<u32>,
        pieces: Range<u32>,
    ) {
        let previous_count = old_count.unwrap_or(0);
        let tally = self.describe(layers, address.track as usize, run);
        tally.runs += usize::from(old_count.is_none());
        tally.pieces = tally.pieces + run.len() as usize - previous_count as usize;
        let kind = if old_count.is_some() { ChangeKind::RunChanged } else { ChangeKind::RunAdded };
        let change = layers.push_change(kind, run.group.id, tally.record);
        (change.run_id, change.pieces, change.previous_count, change.run) =
            (run.id, pieces, previous_count, Some(address));
    }

    /// Finds the groups of `track` that look different under the new compiled layer than they did under the `old` one.
    /// It must come after the track's runs are logged.
    pub(super) fn restyle(&mut self, layers: &mut PlacedLayers, track: usize, old: &CompiledLayer) {
        let new = layers.tracks[track].compiled.clone();
        let passed = |compiled: &CompiledLayer, kind| {
            (
                compiled.class,
                compiled.finish(kind),
                compiled.collider,
                compiled.is_far(kind),
                compiled.kept_ends(kind).is_some(),
                compiled.rules.custom.len(),
            )
        };
        let same_finish = |kind| passed(&new, kind) == passed(old, kind);
        let is_same = |asset: &Asset| {
            old.assets.with_id(asset.id).is_none_or(|old| (&old.mesh, &old.palette) == (&asset.mesh, &asset.palette))
        };
        if same_finish(PieceKind::Instance) && new.assets.iter().all(is_same) {
            return;
        }
        let sections = std::mem::take(&mut layers.tracks[track].sections);
        for run in sections.iter().flat_map(|section| &section.runs) {
            let (look, new) = (&run.group.look, new.asset(run.group.asset));
            let looks_same = |old: &Asset| {
                old.mesh == new.mesh
                    && old.palette.has(look)
                    && new.palette.materials(look).eq(old.palette.materials(look))
            };
            if !same_finish(new.kind) || !old.assets.with_id(new.id).is_some_and(looks_same) {
                self.describe(layers, track, run).is_restyled = true;
            }
        }
        layers.tracks[track].sections = sections;
    }

    pub(super) fn track_removed(&mut self, layers: &mut PlacedLayers, track: &LayerTrack) {
        track.runs().for_each(|run| self.run_removed(layers, run));
    }

    pub(super) fn finish(&mut self, layers: &mut PlacedLayers) {
        for (id, existed) in self.touched.drain(..) {
            let Some(tally) = self.tallies.get_mut(&id) else { continue };
            let Tally { pieces, runs, is_restyled, record, .. } = std::mem::take(tally);
            (tally.pieces, tally.runs) = (pieces, runs);
            if let Some(record) = record.map(|index| &mut layers.changed_groups.records[index]) {
                (record.piece_count, record.run_count) = (pieces, runs);
            }
            if runs == 0 {
                self.tallies.remove(&id);
                layers.push_change(ChangeKind::GroupRemoved, id, None);
            } else if !existed || is_restyled {
                layers.push_change(if existed { ChangeKind::GroupChanged } else { ChangeKind::GroupAdded }, id, record);
            }
        }
        layers.changes.sort_unstable_by_key(|change| (change.kind, change.order));
        layers.group_count = self.tallies.len();
    }

    /// Says that the tallies belong to the spline's layout again.
    pub(super) fn close(&mut self) {
        self.is_open = false;
    }
}
