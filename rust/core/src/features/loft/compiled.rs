//! What a loft's shape is made from, which is kept for as long as no edit affects the shape.

use std::sync::Arc;

use glam::{BVec3, DVec2, DVec3};

use super::profile::{Profile, Support, fill};
use crate::base::hash::{hash, next_serial};
use crate::base::limits::MAX_COORDINATE;
use crate::base::memory::List;
use crate::base::pool::Recent;
use crate::curve::Curve;
use crate::curve::path::PointUse;
use crate::model::settings::{Affects, Channel, Collision, DriveTarget, Loft};
use crate::model::settings::{Normals, Opacity, ProfilePoint, RingMode, Seat};
use crate::{Finish, Response, Space};

/// All that the shape depends on, besides the loft, the path, the channels' values and the ground.
#[derive(PartialEq)]
pub(super) struct Setup {
    /// The world's, local to the spline, like the next.
    pub up: DVec3,
    pub fixed_normal: DVec3,
    pub seed: u64,
    /// Where in the spline's list the channels that it names are.
    channels: List<Option<usize>>,
    /// These stand for the profile's given points wherever one shape must serve for all of the loft.
    typical: List<DVec2>,
}

pub(super) struct CompiledLoft {
    /// It is new whenever the shape may be.
    pub serial: u64,
    /// Only its settings that affect the shape are current.
    loft: Arc<Loft>,
    pub setup: Setup,
    pub profile: Profile,
    /// It is empty without caps, and where seats or channels reshape the profile.
    pub cap: List<[u32; 3]>,
    /// The points under which the ground is felt, by group and then in order.
    pub feet: List<(usize, List<usize>)>,
    /// See [`Loft::follows_across`].
    pub follows_across: bool,
}

impl Setup {
    pub(super) fn new(loft: &Loft, curve: &Curve, channels: &[Channel]) -> Self {
        let drives = loft.drives.iter().chain(loft.profile.iter().flat_map(|point| &point.drives));
        let names = drives.map(|drive| &drive.channel).chain([&loft.opacity.channel]);
        let transform = &curve.settings.transform;
        let fixed_normal =
            (transform.rotation.inverse() * loft.normal_direction * transform.scale).normalize_or(DVec3::Z);
        Self {
            up: if loft.vertical_align || loft.is_lifted() || loft.is_seated() { curve.up() } else { DVec3::Z },
            fixed_normal: if loft.normals == Normals::Fixed { fixed_normal } else { DVec3::Z },
            seed: if has_opacity(loft) { hash([curve.settings.seed, loft.seed]) } else { 0 },
            typical: typical_points(loft, channels),
            channels: names.map(|name| channels.iter().position(|channel| channel.name == *name)).collect(),
        }
    }
}

/// Gives the profile's given points. If channels alone open one of its edges, they move the points by their mean values.
fn typical_points(loft: &Loft, channels: &[Channel]) -> List<DVec2> {
    let is_opened = |[a, b]: &[ProfilePoint; 2]| a.position == b.position && a.drives != b.drives;
    let is_moved = loft.profile.array_windows().any(is_opened);
    let points = loft.profile.iter().map(|point| {
        let mut position = point.position;
        for drive in point.drives.iter().filter(|_| is_moved) {
            let keys = channels.iter().find(|channel| channel.name == drive.channel).map_or(&[][..], |it| &it.keys);
            let mean =
                keys.iter().map(|key| key.value * drive.factor + drive.plus).sum::<f64>() / keys.len().max(1) as f64;
            position += match drive.target {
                DriveTarget::OffsetY => DVec2::X * mean,
                DriveTarget::OffsetZ => DVec2::Y * mean,
                _ => DVec2::ZERO,
            };
        }
        position.clamp(DVec2::splat(-MAX_COORDINATE), DVec2::splat(MAX_COORDINATE))
    });
    points.collect()
}

fn has_opacity(loft: &Loft) -> bool {
    loft.opacity != Opacity::default()
}

impl CompiledLoft {
    /// Keeps `old` if it has the same shape, and otherwise looks for one that another spline has.
    pub(super) fn find_or_make(
        loft: &Arc<Loft>,
        setup: Setup,
        old: Option<&Arc<Self>>,
        recent: &mut Recent<Self>,
    ) -> Arc<Self> {
        let suits = |known: &Self| loft.change_from(&known.loft) < Affects::Shape && known.setup == setup;
        let known = old.filter(|old| suits(old)).cloned().or_else(|| recent.find(suits));
        known.unwrap_or_else(|| recent.remember(Self::new(loft, setup)))
    }

    fn new(loft: &Arc<Loft>, setup: Setup) -> Self {
        let (profile, follows_across) = (Profile::new(loft, &setup.typical), loft.follows_across());
        let feet = (1..).zip(&loft.groups).filter_map(|(slot, group)| {
            let most = match group.seat {
                Seat::Spline | Seat::LowestPoint => 0,
                Seat::FirstGround => 1,
                Seat::Ground | Seat::LowestGround | Seat::HighestGround => usize::MAX,
            };
            let points = (0..profile.points.len()).filter(|&point| profile.supports[point] == Support::Group(slot));
            Some((slot, points.take(most).collect::<List<_>>())).filter(|(_, points)| !points.is_empty())
        });
        let feet = feet.chain(follows_across.then(|| (0, (0..profile.points.len()).collect()))).collect();
        let cap = if loft.caps && profile.is_rigid { fill(&profile.points) } else { List::new() };
        Self { serial: next_serial(), loft: loft.clone(), setup, profile, cap, feet, follows_across }
    }

    pub(super) fn loft(&self) -> &Loft {
        &self.loft
    }

    pub(super) fn uses(&self) -> PointUse {
        PointUse { roll: self.loft().use_point_roll, scale: BVec3::splat(self.loft().use_point_scale) }
    }

    /// Gives the world's up if the rings keep only their heading.
    pub(super) fn level(&self) -> Option<DVec3> {
        self.loft.vertical_align.then_some(self.setup.up)
    }

    pub(super) fn seat(&self, slot: usize) -> Seat {
        if self.follows_across {
            return Seat::Ground;
        }
        slot.checked_sub(1).map_or(Seat::Spline, |group| self.loft().groups[group].seat)
    }

    pub(super) fn has_opacity(&self) -> bool {
        has_opacity(self.loft())
    }

    /// Whether the ground moves the centre line.
    pub(super) fn is_lifted(&self) -> bool {
        self.loft.is_lifted()
    }

    /// Whether the ground is felt before the rings are settled.
    pub(super) fn is_probed(&self) -> bool {
        self.is_lifted() || (!self.feet.is_empty() && self.loft().rings.mode == RingMode::Tolerance)
    }

    pub(super) fn is_traced(&self) -> bool {
        self.is_lifted() || !self.feet.is_empty()
    }

    /// Whether the path and a lift alone decide each ring, so that the kernel can sweep it with no vertex stored.
    pub(super) fn is_plain(&self) -> bool {
        let loft = self.loft();
        let is_driven = !loft.drives.is_empty() || loft.profile.iter().any(|point| !point.drives.is_empty());
        let is_shaded = has_opacity(loft) || loft.normals != Normals::Surface;
        !(is_driven || is_shaded || loft.is_seated() || self.follows_across || loft.vertical_align)
    }
}

pub(super) fn finish_of(loft: &Loft, space: &Space) -> Finish {
    Finish {
        collision: loft.collision,
        response: if loft.collision == Collision::None { Response::IgnoreAll } else { Response::BlockAll },
        receive_decals: loft.receive_decals,
        cast_shadows: loft.cast_shadows,
        cull_distance: loft.cull_distance.map(|distance| space.length_to_host(distance)),
        user_handle: loft.user_handle,
    }
}
