//! Batches of downward rays, at the host's ground and at what splines have made.

use std::cell::RefCell;
use std::sync::Arc;

use glam::DVec3;

use super::Site;
use super::surface::{Hit, Ray, Surface};
use crate::hash::{IdMap, IdSet};
use crate::level::{GroundHit, GroundRay};
use crate::settings::{Rays, Surfaces};
use crate::warning::Warnings;
use crate::{Bounds, Layout, Result, Source, Transform, WarningCode};

/// More changed boxes than this count as one.
const MOST_BOXES: usize = 64;
/// The least share of a normal that points up, so that nothing divides by zero on a wall.
const LEAST_UPWARD: f64 = 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Contact {
    #[default]
    Miss,
    Hit,
    NotLoaded,
}

/// What is under one place, local to the spline. Without a hit it is level, at the place's own height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footing {
    /// Along [`Tracer::up`].
    pub height: f64,
    pub normal: DVec3,
    pub contact: Contact,
}

/// What a layer's rays could hit, kept with it for the next rebuild to compare.
pub(crate) struct Beneath {
    /// If any of these differ, so may every hit.
    setup: (Rays, Transform, u64),
    ground_revision: u64,
    /// Holds every ray that has been cast with this setup, in the world. Other splines count only if they reach it.
    watched: Bounds,
    surfaces: Box<[Surface]>,
}

impl Beneath {
    pub(crate) fn byte_count(&self) -> u64 {
        self.surfaces.iter().map(Surface::byte_count).sum()
    }
}

pub(crate) struct Tracer<'a> {
    site: Site<'a>,
    /// The world's up, local to the spline.
    pub up: DVec3,
    setup: (Rays, Transform, u64),
    /// As in [`Beneath`], and growing with each batch. Each surface comes with its layout.
    near: RefCell<(Bounds, Vec<(Surface, &'a Layout)>)>,
    /// In the world. `None` is everywhere.
    changed: Option<Vec<Bounds>>,
}

impl<'a> Tracer<'a> {
    /// `old` is what [`Self::finish`] gave the same layer in the last rebuild.
    pub(crate) fn new(site: Site<'a>, rays: Rays, old: Option<&Beneath>) -> Result<Self> {
        let (Site { layout, surroundings, .. }, on) = (site, rays.on);
        let setup = (rays, layout.settings.transform, surroundings.serial());
        let old = old.filter(|old| old.setup == setup);
        let mut changed = old.and_then(|old| match on.terrain || on.props {
            true => surroundings.ground_changes_since(old.ground_revision),
            false => Some(Vec::new()),
        });

        let (watched, old_surfaces) = old.map_or((Bounds::EMPTY, &[][..]), |old| (old.watched, &old.surfaces));
        let (mut surfaces, mut boxes) = (Vec::new(), Vec::new());
        let mut unmatched: IdMap<_> = old_surfaces.iter().map(|old| (old.spline_serial, old)).collect();
        for layout in bearers(site, on, watched) {
            let old = unmatched.remove(&layout.spline_serial);
            surfaces.push((Surface::new(layout, old, site, &mut boxes)?, layout));
        }
        let gone = old_surfaces.iter().filter(|old| unmatched.contains_key(&old.spline_serial));
        boxes.extend(gone.flat_map(Surface::boxes));
        if let Some(changed) = &mut changed {
            changed.append(&mut boxes);
            if changed.len() > MOST_BOXES {
                *changed = vec![changed.iter().fold(Bounds::EMPTY, |all, one| all.union(one))];
            }
        }

        Ok(Self { site, up: layout.up(), setup, near: RefCell::new((watched, surfaces)), changed })
    }

    /// Whether no ray can have another answer than in the last rebuild.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.changed.as_ref().is_some_and(Vec::is_empty)
    }

    /// Whether a ray of an earlier [`Self::footprint`] may have another answer now.
    pub(crate) fn has_changed(&self, footprint: &Bounds) -> bool {
        self.changed.as_ref().is_none_or(|boxes| boxes.iter().any(|changed| changed.overlaps(footprint)))
    }

    /// The bounds of the rays at these places, in the world.
    pub(crate) fn footprint(&self, places: &[DVec3]) -> Bounds {
        let (rays, to_world, _) = self.setup;
        let bounds = Bounds::around(places.iter().map(|&place| to_world.apply(place)));
        Bounds { min: bounds.min - DVec3::Z * rays.below, max: bounds.max + DVec3::Z * rays.above }
    }

    /// One footing for each place, which is local to the spline. It asks the host once.
    pub(crate) fn cast(&self, places: &[DVec3]) -> Result<Vec<Footing>> {
        let (settings, to_world, _) = self.setup;
        let bytes = size_of::<(Ray, Hit, GroundRay, GroundHit, Footing)>() as u64;
        self.site.layout.world.afford(places.len() as u64 * bytes, "tracing the ground", "use longer steps")?;
        let ray = |&place: &DVec3| Ray {
            origin: to_world.apply(place) + DVec3::Z * settings.above,
            length: settings.above + settings.below,
        };
        let rays: Vec<_> = places.iter().map(ray).collect();
        let mut hits = vec![Hit::MISS; rays.len()];
        if !rays.is_empty() && (settings.on.terrain || settings.on.props) {
            self.ask_host(&rays, &mut hits);
        }
        let (watched, surfaces) = &mut *self.near.borrow_mut();
        if !rays.is_empty() {
            *watched = watched.union(&self.footprint(places));
            let known: IdSet = surfaces.iter().map(|(surface, _)| surface.spline_serial).collect();
            for layout in bearers(self.site, settings.on, *watched) {
                if !known.contains(&layout.spline_serial) {
                    surfaces.push((Surface::new(layout, None, self.site, &mut Vec::new())?, layout));
                }
            }
            surfaces
                .iter()
                .try_for_each(|(surface, layout)| surface.trace(layout, &rays, &mut hits, self.site.executor))?;
        }

        // How far along `up` one centimetre of the world's height is. A spline that is squashed flat hits nothing.
        let per_height = to_world.vector_to_local(DVec3::Z).length();
        let footing = |(place, hit): (&DVec3, Hit)| {
            let height = place.dot(self.up);
            if hit.contact != Contact::Hit || !(per_height.is_finite() && per_height < 1e6) {
                let contact = if hit.contact == Contact::Hit { Contact::Miss } else { hit.contact };
                return Footing { height, normal: self.up, contact };
            }
            let normal = (to_world.rotation.inverse() * hit.normal * to_world.scale).normalize_or(self.up);
            let upward = normal.dot(self.up);
            let normal = if upward.abs() < LEAST_UPWARD {
                (normal + self.up * (LEAST_UPWARD - upward)).normalize()
            } else {
                normal * upward.signum()
            };
            Footing { height: height + (settings.above - hit.distance) * per_height, normal, contact: Contact::Hit }
        };
        Ok(places.iter().zip(hits).map(footing).collect())
    }

    fn ask_host(&self, rays: &[Ray], hits: &mut [Hit]) {
        let Some(ground) = self.site.surroundings.ground() else { return };
        let space = self.site.layout.world.space();
        let in_host = |ray: &Ray| GroundRay {
            origin: space.position_to_host(ray.origin),
            length: space.length_to_host(ray.length),
        };
        let mut answers = vec![GroundHit::Miss; rays.len()];
        ground.trace(self.setup.0.on, &rays.iter().map(in_host).collect::<Vec<_>>(), &mut answers);
        for ((hit, answer), ray) in hits.iter_mut().zip(answers).zip(rays) {
            match answer {
                GroundHit::Miss => {}
                GroundHit::NotLoaded => hit.contact = Contact::NotLoaded,
                GroundHit::Hit { distance, normal } => {
                    let distance = space.length_from_host(distance);
                    // An engine's floats may put a hit a little off its ray.
                    if (-1.0..=ray.length + 1.0).contains(&distance) && normal.is_finite() {
                        let normal = space.direction_from_host(normal).normalize_or(DVec3::Z);
                        *hit = Hit { distance, normal, contact: Contact::Hit };
                    }
                }
            }
        }
    }

    /// Warns if the rays ask for a ground that the host does not have.
    pub(crate) fn warn(&self, source: Source, name: &str, warnings: &mut Warnings) {
        let on = self.setup.0.on;
        if (on.terrain || on.props) && self.site.surroundings.ground().is_none() {
            warnings.push(
                WarningCode::NoGround,
                source,
                name,
                format_args!("it asks for the ground, and there is none"),
            );
        }
    }

    pub(crate) fn finish(self) -> Beneath {
        let (Self { site, setup, .. }, (watched, surfaces)) = (&self, self.near.take());
        let (mut interests, on) = (site.interests.get(), setup.0.on);
        interests.ground |= on.terrain || on.props;
        if on.splines {
            interests.lands_within = Some(interests.lands_within.map_or(watched, |other| other.union(&watched)));
        }
        site.interests.set(interests);
        let surfaces = surfaces.into_iter().map(|(surface, _)| surface).collect();
        Beneath { setup: *setup, ground_revision: site.surroundings.ground_revision(), watched, surfaces }
    }
}

/// The layouts that rays within `bounds` may hit.
fn bearers(site: Site<'_>, on: Surfaces, bounds: Bounds) -> impl Iterator<Item = &Layout> {
    let others = on.splines.then(|| site.surroundings.layouts_under(site.layout, bounds)).into_iter().flatten();
    others.map(Arc::as_ref).chain(on.layers.then_some(site.layout))
}
