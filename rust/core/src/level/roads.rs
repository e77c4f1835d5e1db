//! What the splines of a level are to each other before any is built: roads that meet, and ends that are attached.

use std::sync::Arc;

use glam::DVec3;

use super::{Layout, Level};
use crate::base::check;
use crate::base::hash::{IdMap, IdSet};
use crate::base::memory::List;
use crate::curve::{Anchor, Curve, Ties};
use crate::features::junction::RoadNetwork;
use crate::model::settings::{Network, Station};
use crate::{Error, Result, RoadSnapshot};

/// Holds one end of a spline on another spline of its level. It is in our axes and units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attachment {
    /// This is the other spline's id.
    pub spline: u64,
    pub at: Station,
    /// This is in the other spline's frame there.
    pub offset: DVec3,
}

impl Attachment {
    pub(super) fn check(&self) -> Result<()> {
        self.at.check("at")?;
        check::position("offset", self.offset)
    }
}

/// A spline has one for its start, and one for its end.
pub(super) type Attachments = [Option<Attachment>; 2];

/// What a level's state has of its roads and attachments.
#[derive(Default)]
pub(super) struct Roads {
    pub network: RoadNetwork,
    /// The keys are the ids of the splines that are attached.
    attachments: IdMap<Attachments>,
    /// The keys are the ids of the splines that others are attached to.
    targets: IdMap<Target>,
}

#[derive(Default)]
struct Target {
    /// This is its latest curve, which may be newer than its layout's.
    curve: Option<Curve>,
    attached: List<u64>,
}

impl Roads {
    /// `layout_of` gives the last layout of a spline.
    pub(super) fn attach(&mut self, id: u64, new: Attachments, layout_of: impl Fn(u64) -> Option<Arc<Layout>>) {
        for old in self.attachments.remove(&id).into_iter().flatten().flatten() {
            self.targets
                .get_mut(&old.spline)
                .into_iter()
                .for_each(|target| target.attached.retain(|&other| other != id));
            if self.targets.get(&old.spline).is_some_and(|target| target.attached.is_empty())
                && !new.iter().flatten().any(|it| it.spline == old.spline)
            {
                self.targets.remove(&old.spline);
            }
        }
        for Attachment { spline, .. } in new.into_iter().flatten() {
            let fresh =
                || Target { curve: layout_of(spline).map(|layout| layout.curve.share()), attached: List::new() };
            self.targets.entry(spline).or_insert_with(fresh).attached.push(id);
            self.attachments.insert(id, new);
        }
    }

    /// Takes a spline's new curve. Returns the splines that are attached to it.
    pub(super) fn set_curve(&mut self, id: u64, curve: Option<&Curve>) -> List<u64> {
        let Some(target) = self.targets.get_mut(&id) else { return List::new() };
        target.curve = curve.map(Curve::share);
        target.attached.clone()
    }

    pub(super) fn anchors(&self, id: u64) -> [Option<Option<Anchor>>; 2] {
        let anchor = |it: Attachment| Anchor::on(self.targets.get(&it.spline)?.curve.as_ref()?, it.at, it.offset);
        self.attachments.get(&id).map_or([None; 2], |own| own.map(|attachment| attachment.map(anchor)))
    }

    /// Gives all that a spline's path takes from others. It refuses a spline that hangs from itself.
    pub(super) fn ties(&self, id: u64) -> Result<Ties> {
        let targets =
            |id: u64| self.attachments.get(&id).into_iter().flatten().flatten().map(|attachment| attachment.spline);
        for (key, own) in ["start_on", "end_on"].into_iter().zip(self.attachments.get(&id).into_iter().flatten()) {
            let (mut waiting, mut seen): (List<_>, _) = (own.iter().map(|it| it.spline).collect(), IdSet::default());
            while let Some(next) = waiting.pop() {
                if next == id {
                    return Err(Error::invalid(key, "it is attached to itself, or through other splines in a cycle"));
                }
                waiting.extend(seen.insert(next).then(|| targets(next)).into_iter().flatten());
            }
        }
        Ok(Ties { anchors: self.anchors(id), meetings: self.network.meetings(id) })
    }
}

impl Level {
    /// Sets the side that traffic keeps to, and the changes to single junctions. The roads that those reach become stale.
    pub fn set_network(&self, settings: Network) -> Result<()> {
        settings.check()?;
        let mut state = self.state.write();
        state.roads.network.set_settings(settings);
        state.join_roads();
        state.revision += 1;
        Ok(())
    }

    /// Gives the indices of the settings for junctions that are near none.
    pub fn unused_junctions(&self) -> Vec<usize> {
        self.state.read().roads.network.unused_settings()
    }

    /// Gives the roads as their last rebuilds make them.
    pub fn roads(&self) -> RoadSnapshot {
        self.state.read().roads.network.snapshot(self.world.space)
    }
}
