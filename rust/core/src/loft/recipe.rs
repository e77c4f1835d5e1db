//! A loft's settings, sorted by what they decide: its shape, or only its style.

use std::sync::Arc;

use glam::{BVec3, DVec3};

use super::profile::{Profile, Support};
use crate::hash::{hash, next_serial};
use crate::memory::{List, copy_of};
use crate::path::PointUse;
use crate::settings::{Channel, Collision, Loft, Normals, Opacity, RingMode, Seat};
use crate::{Finish, Layout, Response, Space};

/// All that the shape depends on, besides the path, the channels' values and the ground.
#[derive(PartialEq)]
pub(super) struct Setup {
    /// With the defaults for whatever does not move a vertex.
    pub loft: Loft,
    /// The world's, local to the spline, like the next.
    pub up: DVec3,
    pub fixed_normal: DVec3,
    pub seed: u64,
    /// Where in the spline's list the channels that it names are.
    channels: List<Option<usize>>,
}

pub(super) struct Recipe {
    /// New whenever the setup is.
    pub serial: u64,
    pub setup: Setup,
    pub profile: Profile,
    /// Empty without caps.
    pub cap: List<[u32; 3]>,
    /// The points under which the ground is felt, by group and then in order.
    pub feet: List<(usize, List<usize>)>,
}

impl Setup {
    pub(super) fn new(loft: &Loft, layout: &Layout, channels: &[Channel]) -> Self {
        let Loft { name, notes, sections, hidden, material_ranges, slot_materials, .. } = Loft::default();
        let mut shape = Loft {
            profile: copy_of(&loft.profile),
            groups: loft.groups.clone(),
            drives: loft.drives.clone(),
            opacity: loft.opacity.clone(),
            name,
            notes,
            sections,
            hidden,
            material_ranges,
            slot_materials,
            ..*loft
        };
        (shape.material, shape.user_handle, shape.draw_order, shape.max_rings) = (0, 0, 0, 0);
        (shape.visible, shape.receive_decals, shape.cast_shadows) = (true, true, true);
        (shape.collision, shape.collider, shape.cull_distance) = Default::default();
        shape.groups.iter_mut().for_each(|group| group.material = 0);

        let drives = loft.drives.iter().chain(loft.profile.iter().flat_map(|point| &point.drives));
        let names = drives.map(|drive| &drive.channel).chain([&loft.opacity.channel]);
        let transform = &layout.settings.transform;
        let fixed_normal =
            (transform.rotation.inverse() * loft.normal_direction * transform.scale).normalize_or(DVec3::Z);
        Self {
            loft: shape,
            up: if asks_for_up(loft) { layout.up() } else { DVec3::Z },
            fixed_normal: if loft.normals == Normals::Fixed { fixed_normal } else { DVec3::Z },
            seed: if has_opacity(loft) { hash([layout.settings.seed, loft.seed]) } else { 0 },
            channels: names.map(|name| channels.iter().position(|channel| channel.name == *name)).collect(),
        }
    }
}

fn asks_for_up(loft: &Loft) -> bool {
    loft.vertical_align || is_lifted(loft) || loft.groups.iter().any(|group| group.seat != Seat::Spline)
}

fn is_lifted(loft: &Loft) -> bool {
    loft.ground.follow_hills || loft.ground.follow_hollows || loft.ground.road
}

fn has_opacity(loft: &Loft) -> bool {
    loft.opacity != Opacity::default()
}

impl Recipe {
    /// Keeps `old` if it is the same.
    pub(super) fn new(setup: Setup, old: Option<&Arc<Self>>) -> Arc<Self> {
        if let Some(old) = old.filter(|old| old.setup == setup) {
            return old.clone();
        }
        let profile = Profile::new(&setup.loft);
        let feet = (1..).zip(&setup.loft.groups).filter_map(|(slot, group)| {
            let most = match group.seat {
                Seat::Spline | Seat::LowestPoint => 0,
                Seat::FirstGround => 1,
                Seat::Ground | Seat::LowestGround | Seat::HighestGround => usize::MAX,
            };
            let points = (0..profile.points.len()).filter(|&point| profile.supports[point] == Support::Group(slot));
            Some((slot, points.take(most).collect::<List<_>>())).filter(|(_, points)| !points.is_empty())
        });
        let (feet, cap) = (feet.collect(), if setup.loft.caps { profile.cap() } else { List::new() });
        Arc::new(Self { serial: next_serial(), setup, profile, cap, feet })
    }

    pub(super) fn loft(&self) -> &Loft {
        &self.setup.loft
    }

    pub(super) fn uses(&self) -> PointUse {
        PointUse { roll: self.loft().use_point_roll, scale: BVec3::splat(self.loft().use_point_scale) }
    }

    pub(super) fn seat(&self, slot: usize) -> Seat {
        slot.checked_sub(1).map_or(Seat::Spline, |group| self.loft().groups[group].seat)
    }

    pub(super) fn has_opacity(&self) -> bool {
        has_opacity(self.loft())
    }

    /// Whether the ground moves the centre line.
    pub(super) fn is_lifted(&self) -> bool {
        is_lifted(self.loft())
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
        let is_seated = loft.groups.iter().any(|group| group.seat != Seat::Spline);
        !(is_driven || is_seated || loft.vertical_align || has_opacity(loft) || loft.normals != Normals::Surface)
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
