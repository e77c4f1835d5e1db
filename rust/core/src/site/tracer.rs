//! Batches of downward rays, at the host's ground and at what splines have made.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use fearless_simd::Simd;
use glam::{DMat3, DVec3, DVec4};

use super::Site;
use super::surface::Surface;
use crate::hash::{IdMap, IdSet};
use crate::level::{FAR_REACHES, GroundHit, GroundRay, longer_reaches};
use crate::memory::{List, list};
use crate::settings::{Rays, Surfaces};
use crate::simd::{self, Kernel, Real, Wide};
use crate::warning::Warnings;
use crate::{Bounds, Layout, Result, Source, Space, Transform, WarningCode};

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

/// The rays of one part of a spline that found nothing, each kind with where along that part the first one is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Misses {
    pub not_loaded: Option<f64>,
    /// This also has their number.
    pub missed: Option<(usize, f64)>,
}

impl Misses {
    /// Adds those of a later part. `along` takes that part's distances to these.
    pub(crate) fn add(&mut self, later: Self, along: impl Fn(f64) -> f64) {
        self.not_loaded = self.not_loaded.or(later.not_loaded.map(&along));
        if let Some((count, first)) = later.missed {
            self.missed.get_or_insert((0, along(first))).0 += count;
        }
    }

    pub(crate) fn warn(&self, source: Source, name: &str, warnings: &mut Warnings) {
        self.not_loaded.into_iter().for_each(|first| warnings.ground_is_not_loaded(source, name, first));
        self.missed.into_iter().for_each(|(count, first)| warnings.ground_was_missed(source, name, count, first));
    }
}

/// The working memory of a batch of rays.
#[derive(Default)]
pub(crate) struct RayBuffers {
    rays: List<GroundRay>,
    hits: List<GroundHit>,
}

/// What a layer's rays could hit, kept with it for the next rebuild to compare.
pub(crate) struct Beneath {
    /// If any of these differ, so may every hit.
    setup: (Rays, Transform, u64),
    ground_revision: u64,
    /// Holds every ray that has been cast with this setup, in the world. Other splines count only if they reach it.
    watched: Bounds,
    surfaces: List<Surface>,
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
    /// The spline's rotation and scale, as a matrix.
    to_world: DMat3,
    /// As in [`Beneath`], and growing with each batch. Each surface comes with its layout.
    near: RefCell<(Bounds, List<(Surface, &'a Layout)>)>,
    /// In the world. `None` is everywhere.
    changed: Option<List<Bounds>>,
    /// Some ray has not hit.
    has_missed: Cell<bool>,
}

impl<'a> Tracer<'a> {
    /// `old` is what [`Self::finish`] gave the same layer in the last rebuild.
    pub(crate) fn new(site: Site<'a>, rays: Rays, old: Option<&Beneath>) -> Result<Self> {
        let (Site { layout, surroundings, .. }, on) = (site, rays.on);
        let setup = (rays, layout.settings.transform, surroundings.serial());
        let old = old.filter(|old| old.setup == setup);
        let mut changed = old.and_then(|old| match on.terrain || on.props {
            true => surroundings.ground_changes_since(old.ground_revision),
            false => Some(List::new()),
        });

        let (watched, old_surfaces) = old.map_or((Bounds::EMPTY, &[][..]), |old| (old.watched, &old.surfaces));
        let (mut surfaces, mut boxes) = (List::new(), List::new());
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
                *changed = list![changed.iter().fold(Bounds::EMPTY, |all, one| all.union(one))];
            }
        }

        let to_world = DMat3::from_quat(setup.1.rotation) * DMat3::from_diagonal(setup.1.scale);
        Ok(Self {
            site,
            up: layout.up(),
            setup,
            to_world,
            near: RefCell::new((watched, surfaces)),
            changed,
            has_missed: Cell::new(false),
        })
    }

    /// Whether no ray can have another answer than in the last rebuild.
    pub(crate) fn is_unchanged(&self) -> bool {
        self.changed.as_ref().is_some_and(|changed| changed.is_empty())
    }

    /// Whether a ray of an earlier [`Self::footprint`] may have another answer now.
    pub(crate) fn has_changed(&self, footprint: &Bounds) -> bool {
        self.changed.as_ref().is_none_or(|boxes| boxes.iter().any(|changed| changed.overlaps(footprint)))
    }

    /// Gives the bounds of all the rays that may be cast at these places, in the world.
    pub(crate) fn footprint(&self, places: &[DVec3]) -> Bounds {
        self.swept(Bounds::around(places.iter().map(|&place| self.to_world * place + self.setup.1.position)))
    }

    /// Gives the same for places whose bounds are known.
    fn swept(&self, Bounds { min, max }: Bounds) -> Bounds {
        let (Rays { above, below, .. }, far) = (self.setup.0, FAR_REACHES[FAR_REACHES.len() - 1]);
        Bounds { min: min - DVec3::Z * below.max(far), max: max + DVec3::Z * above.max(far) }
    }

    /// Adds a footing for each place, which is local to the spline. It asks the host once, and again for what missed.
    /// Unless the caller `leans` on them, the footings' normals are left upright. Returns the places' footprint.
    pub(crate) fn cast(&self, places: &[DVec3], leans: bool, footings: &mut List<Footing>) -> Result<Bounds> {
        let (Rays { above, below, on, .. }, default, first) = (self.setup.0, Rays::default(), footings.len());
        let footprint = self.cast_within([above, below], places, leans, footings)?;
        let can_hit = (on.asks_host() && !self.lacks_ground()) || !self.near.borrow().1.is_empty();
        if !(self.has_missed.get() && can_hit) {
            return Ok(footprint);
        }
        // A longer ray cannot cure a host that answers with nonsense.
        let is_sane = |ray: &usize| self.site.ray_buffers.borrow().hits[ray - first].distance.is_finite();
        let mut missing: List<_> = (first..footings.len()).filter(is_sane).collect();
        for reach in longer_reaches([above, below], [default.above, default.below]) {
            missing.retain(|&ray| footings[ray].contact == Contact::Miss);
            let (again, mut found): (List<_>, _) =
                (missing.iter().map(|&ray| places[ray - first]).collect(), List::new());
            self.cast_within(reach, &again, leans, &mut found)?;
            missing.iter().zip(found).for_each(|(&ray, footing)| footings[ray] = footing);
        }
        Ok(footprint)
    }

    /// Refuses a batch of this many rays if it is above the memory budget.
    pub(crate) fn afford(&self, count: usize) -> Result<()> {
        let bytes = size_of::<(DVec3, GroundRay, GroundHit, Footing)>() as u64;
        self.site.layout.world.afford(count as u64 * bytes, "tracing the ground", "use longer steps")
    }

    /// Casts one batch of rays, which `reach` that far above and below their places.
    fn cast_within(
        &self,
        reach: [f64; 2],
        places: &[DVec3],
        leans: bool,
        footings: &mut List<Footing>,
    ) -> Result<Bounds> {
        let ((settings, ..), world) = (&self.setup, &self.site.layout.world);
        self.afford(places.len())?;
        if places.is_empty() {
            return Ok(Bounds::EMPTY);
        }
        let RayBuffers { rays, hits } = &mut *self.site.ray_buffers.borrow_mut();
        hits.clear();
        hits.try_reserve(places.len())?;
        hits.resize(places.len(), GroundHit::MISS);
        footings.try_reserve(places.len())?;

        // The host's ground answers first.
        let footprint = self.swept(self.aim(reach, places, &world.space, rays)?);
        if let Some(ground) = self.site.surroundings.ground().filter(|_| settings.on.asks_host()) {
            ground.trace(settings.on, settings.mask, rays, hits);
        }

        // What splines have made then takes the place of any hit that lies lower.
        let (watched, surfaces) = &mut *self.near.borrow_mut();
        *watched = watched.union(&footprint);
        let known: IdSet = surfaces.iter().map(|(surface, _)| surface.spline_serial).collect();
        for layout in bearers(self.site, settings.on, *watched) {
            if !known.contains(&layout.spline_serial) {
                surfaces.push((Surface::new(layout, None, self.site, &mut List::new())?, layout));
            }
        }
        let mut space = world.space;
        if !surfaces.is_empty() {
            hits.iter_mut().for_each(|hit| *hit = hit.to_native(&space, reach[0] + reach[1]));
            space = Space::NATIVE;
            self.aim(reach, places, &space, rays)?;
            surfaces.iter().try_for_each(|(surface, layout)| surface.trace(layout, rays, hits, self.site.executor))?;
        }
        self.add_footings(reach, places, hits, &space, leans, footings);
        Ok(footprint)
    }

    /// Fills `rays` with one for each place, in the axes and units of `space`. Returns the places' bounds in the world.
    fn aim(
        &self,
        [above, below]: [f64; 2],
        places: &[DVec3],
        space: &Space,
        rays: &mut List<GroundRay>,
    ) -> Result<Bounds> {
        let length = space.length_to_host(above + below);
        let [x, y, z] =
            self.to_world.to_cols_array_2d().map(|column| space.position_to_host(column.into()).extend(0.0));
        let start = space.position_to_host(self.setup.1.position + DVec3::Z * above).extend(length);
        rays.truncate(places.len());
        rays.try_reserve(places.len() - rays.len())?;
        rays.resize(places.len(), GroundRay { origin: DVec3::ZERO, length });
        let origins = simd::run(self.site.layout.world.simd, Aim { places, columns: [x, y, z, start], rays });
        let Bounds { min, max } = space.bounds_from_host(&origins);
        Ok(Bounds { min: min - DVec3::Z * above, max: max - DVec3::Z * above })
    }

    /// `hits` are in the axes and units of `space`.
    fn add_footings(
        &self,
        [above, below]: [f64; 2],
        places: &[DVec3],
        hits: &[GroundHit],
        space: &Space,
        leans: bool,
        footings: &mut List<Footing>,
    ) {
        let (up, first) = (self.up, footings.len());
        // This is how far along `up` one centimetre of the world's height is. A spline that is squashed flat hits nothing.
        let per_height = self.setup.1.vector_to_local(DVec3::Z).length();
        let is_solid = per_height.is_finite() && per_height < 1e6;
        let (space, length) = (*space, if is_solid { above + below } else { f64::NAN });
        footings.extend(places.iter().zip(hits).map(move |(place, hit)| match hit.sound_distance(&space, length) {
            Some(distance) => {
                Footing { height: place.dot(up) + (above - distance) * per_height, normal: up, contact: Contact::Hit }
            }
            None => self.missed(place, hit),
        }));
        if !leans {
            return;
        }
        let normals_to_local = self.to_world.transpose();
        for (footing, hit) in footings[first..].iter_mut().zip(hits).filter(|pair| pair.0.contact == Contact::Hit) {
            let given = if hit.normal == DVec3::ZERO { DVec3::Z } else { space.direction_from_host(hit.normal) };
            let normal = (normals_to_local * given).normalize_or(up);
            let upward = normal.dot(up);
            let is_wall = upward.abs() < LEAST_UPWARD;
            footing.normal =
                if is_wall { (normal + up * (LEAST_UPWARD - upward)).normalize() } else { normal * upward.signum() };
        }
    }

    #[cold]
    fn missed(&self, place: &DVec3, hit: &GroundHit) -> Footing {
        self.has_missed.set(true);
        let contact = if hit.is_not_loaded() { Contact::NotLoaded } else { Contact::Miss };
        Footing { height: place.dot(self.up), normal: self.up, contact }
    }

    /// Gives what counts as a miss among the footings cast so far, for [`MissCounter::count`] on any thread.
    pub(crate) fn miss_counter(&self) -> MissCounter {
        MissCounter { has_missed: self.has_missed.get(), lacks_ground: self.lacks_ground() }
    }

    /// Says whether the rays ask for a ground that the host does not have.
    fn lacks_ground(&self) -> bool {
        self.setup.0.on.asks_host() && self.site.surroundings.ground().is_none()
    }

    pub(crate) fn warn(&self, source: Source, name: &str, warnings: &mut Warnings) {
        if self.lacks_ground() {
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

#[derive(Clone, Copy)]
pub(crate) struct MissCounter {
    has_missed: bool,
    /// That has a warning of its own, which explains every miss.
    lacks_ground: bool,
}

impl MissCounter {
    /// `distance` gives where a ray is, by its index in `footings`.
    pub(crate) fn count(self, footings: &[Footing], distance: impl Fn(usize) -> f64) -> Misses {
        let footings = if self.has_missed && !self.lacks_ground { footings } else { &[] };
        let rays = |contact| (0..footings.len()).filter(move |&ray| footings[ray].contact == contact);
        Misses {
            not_loaded: rays(Contact::NotLoaded).next().map(&distance),
            missed: rays(Contact::Miss).next().map(|first| (rays(Contact::Miss).count(), distance(first))),
        }
    }
}

/// Makes a ray for each place, with the ray's four numbers in the lanes. Returns the bounds of their origins.
struct Aim<'a> {
    places: &'a [DVec3],
    /// What a place's X, Y and Z add to a ray, and the ray of the place at zero.
    columns: [DVec4; 4],
    rays: &'a mut [GroundRay],
}

impl Kernel for Aim<'_> {
    type Output = Bounds;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Bounds {
        let ([x, y, z, start], far) = (self.columns, Wide::new(simd, f64::INFINITY));
        let (x, y) = (Wide::from_array(simd, x.into()), Wide::from_array(simd, y.into()));
        let (z, start) = (Wide::from_array(simd, z.into()), Wide::from_array(simd, start.into()));
        let (mut least, mut greatest) = (far, -far);
        for (ray, place) in self.rays.iter_mut().zip(self.places) {
            let lanes = x * place.x + y * place.y + z * place.z + start;
            (least, greatest) = (least.min(lanes), greatest.max(lanes));
            let [origin @ .., length] = lanes.to_array();
            *ray = GroundRay { origin: origin.into(), length };
        }
        Bounds { min: DVec3::from_slice(&least.to_array()), max: DVec3::from_slice(&greatest.to_array()) }
    }
}

/// The layouts that rays within `bounds` may hit.
fn bearers(site: Site<'_>, on: Surfaces, bounds: Bounds) -> impl Iterator<Item = &Layout> {
    let others = on.splines.then(|| site.surroundings.layouts_under(site.layout, bounds)).into_iter().flatten();
    others.map(Arc::as_ref).chain(on.layers.then_some(site.layout))
}
