//! Rows of measured points, and how they become routes.

use glam::{DVec2, DVec3};

use super::jitter::{self, Filter};
use super::{DEFAULT_WIDTH, FURTHEST, Found, Knot, Options, Origin, Route, SAME_PLACE, Tally, WIDTHS, corners};
use crate::earth::{self, Degrees, Plane};

/// No height may be farther from zero.
const HIGHEST: f64 = 100_000.0;
/// A plan that reaches farther than this from its origin, as one on a national grid does, is moved there.
const FAR_FROM_ORIGIN: f64 = 100_000.0;
/// A note tells when taking out jitter changes a route's length by more than this share.
const NOTABLE_CHANGE: f64 = 0.003;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// These are the longitude and the latitude, or the metres to the east and to the north.
    pub place: DVec2,
    pub height: Option<f64>,
    pub width: Option<f64>,
    pub shift: Option<f64>,
}

pub struct Track {
    pub name: String,
    /// A GPS receiver wrote it, so it has jitter.
    pub is_recorded: bool,
    samples: Vec<Sample>,
}

#[derive(Default)]
pub struct Survey {
    pub tracks: Vec<Track>,
    pub notes: Vec<String>,
    is_geographic: bool,
    tally: Tally,
    first_place: Option<Degrees>,
}

impl Survey {
    pub fn new(is_geographic: bool) -> Self {
        Self { is_geographic, ..Self::default() }
    }

    /// Gives the new track's index.
    pub fn add_track(&mut self, name: &str, is_recorded: bool) -> Result<usize, String> {
        self.tally.add_route(name)?;
        self.tracks.push(Track { name: name.to_owned(), is_recorded, samples: Vec::new() });
        Ok(self.tracks.len() - 1)
    }

    pub fn add_sample(&mut self, track: usize, sample: Sample) -> Result<(), String> {
        self.tally.add_point()?;
        if self.is_geographic {
            let place = earth::checked(sample.place.y, sample.place.x)?;
            // A stray point, such as that of a receiver with no fix, is refused here, where its line is known.
            let far = earth::chord(*self.first_place.get_or_insert(place), place);
            if far > 2.0 * FURTHEST {
                let [far, limit] = [far, FURTHEST].map(|metres| metres / 1000.0);
                return Err(format!(
                    "is {far:.0} km from the first point; all must lie within {limit} km of their middle"
                ));
            }
        }
        if sample.height.is_some_and(|height| !(-HIGHEST..=HIGHEST).contains(&height)) {
            return Err(format!("expected a height within {} km of zero", HIGHEST / 1000.0));
        }
        if let Some(width) = sample.width.filter(|width| !WIDTHS.contains(width)) {
            return Err(format!("is {width} m wide; expected a width from {} m to {} m", WIDTHS.start(), WIDTHS.end()));
        }
        self.tracks[track].samples.push(sample);
        Ok(())
    }

    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.tracks.iter().flat_map(|track| &track.samples).map(|sample| sample.place)
    }

    pub fn is_empty(&self) -> bool {
        self.places().next().is_none()
    }

    pub(super) fn into_routes(mut self, options: &Options) -> Result<Found, String> {
        let origin = self.project()?;
        let mut routes = Vec::new();
        let mut left_out = 0;
        let [mut length_before, mut length_after] = [0.0; 2];
        for track in self.tracks.into_iter().filter(|track| !track.samples.is_empty()) {
            let mut knots = knots(track.samples);
            let filter = Filter::new(&knots, self.is_geographic, track.is_recorded, options.jitter);
            knots = filter.without_doubles(knots);
            let is_closed = knots.len() > 2 && options.closed.unwrap_or_else(|| is_circuit(&knots, filter.reach));
            let mut route = Route { name: track.name, is_closed, knots };
            length_before += route.length();
            jitter::remove(&mut route, &filter);
            length_after += route.length();
            if route.knots.len() < 2 {
                left_out += 1;
                continue;
            }
            corners::round(&mut route, options.width.unwrap_or(DEFAULT_WIDTH));
            routes.push(route);
        }
        if left_out > 0 {
            self.notes.push(format!("routes with no length are left out ({left_out})"));
        }
        if length_after < length_before * (1.0 - NOTABLE_CHANGE) {
            let lengths = format!("{length_after:.0} m long, and not {length_before:.0} m");
            self.notes.push(format!("without their jitter the routes are {lengths}; --jitter 0 keeps every point"));
        }
        Ok(Found { routes, origin, notes: self.notes })
    }

    /// Makes each place the metres to the east and to the south of the origin that it returns.
    fn project(&mut self) -> Result<Origin, String> {
        let origin = if self.is_geographic {
            Origin::OnEarth(Plane::under(&self.places().map(|place| [place.y, place.x]).collect::<Vec<_>>()))
        } else if self.places().any(|place| place.length() > FAR_FROM_ORIGIN) {
            let [low, high] = box_round(self.places());
            Origin::Moved(low.midpoint(high).round() * DVec2::new(1.0, -1.0))
        } else {
            Origin::Same
        };
        for Sample { place, .. } in self.tracks.iter_mut().flat_map(|track| &mut track.samples) {
            *place = match &origin {
                Origin::OnEarth(plane) => {
                    plane.project([place.y, place.x], FURTHEST).map_err(|why| format!("has a point {why}"))?
                }
                Origin::Moved(middle) => place.with_y(-place.y) - *middle,
                Origin::Same => place.with_y(-place.y),
            };
            if !(0.0..=FURTHEST).contains(&place.length()) {
                return Err(format!("has a point more than {} km from its middle", FURTHEST / 1000.0));
            }
        }
        Ok(origin)
    }
}

/// Gives the lowest and the highest corner.
pub fn box_round(places: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    places.fold([DVec2::MAX, DVec2::MIN], |[low, high], place| [low.min(place), high.max(place)])
}

fn knots(mut samples: Vec<Sample>) -> Vec<Knot> {
    fill_gaps(&mut samples, |sample| &mut sample.height);
    fill_gaps(&mut samples, |sample| &mut sample.width);
    fill_gaps(&mut samples, |sample| &mut sample.shift);
    let knot = |Sample { place, height, width, shift }| Knot {
        position: place.extend(height.unwrap_or_default()),
        width,
        shift,
        ..Knot::default()
    };
    samples.into_iter().map(knot).collect()
}

/// Gives the samples that lack a value one that is blended, by distance, from the nearest that have it.
fn fill_gaps(samples: &mut [Sample], value: fn(&mut Sample) -> &mut Option<f64>) {
    let mut distances = vec![0.0];
    for [from, to] in samples.array_windows() {
        distances.push(distances[distances.len() - 1] + from.place.distance(to.place));
    }
    let known: Vec<_> = samples.iter_mut().zip(&distances).filter_map(|(it, &at)| Some((at, (*value(it))?))).collect();
    for (sample, &at) in samples.iter_mut().zip(&distances).filter(|_| !known.is_empty()) {
        value(sample).get_or_insert_with(|| {
            let next = known.partition_point(|known| known.0 < at);
            let [(start, before), (end, after)] =
                [next.saturating_sub(1), next.min(known.len() - 1)].map(|it| known[it]);
            if end > start { before + (after - before) * (at - start) / (end - start) } else { before }
        });
    }
}

/// A route is a circuit if it ends where it starts, or if one more step like the others would take it straight there.
fn is_circuit(knots: &[Knot], reach: f64) -> bool {
    const FEWEST_STEPS: usize = 8;
    const LONGEST_STEP: f64 = 1.5;
    /// In radians.
    const SHARPEST_TURN: f64 = 0.8;
    let [first, second, last_but_one, last] = [0, 1, knots.len() - 2, knots.len() - 1].map(|it| knots[it].position);
    let [arriving, gap, leaving] = [last - last_but_one, first - last, second - first];
    if gap.truncate().length() <= reach.max(SAME_PLACE) && gap.z.abs() <= 2.0 * reach.max(SAME_PLACE) {
        return knots.len() > 3;
    }
    let mut steps: Vec<_> = knots.array_windows().map(|[from, to]| from.position.distance(to.position)).collect();
    let usual = *steps.select_nth_unstable_by(knots.len() / 2, f64::total_cmp).1;
    let goes_on = |leg: DVec3| leg.angle_between(gap) < SHARPEST_TURN;
    knots.len() >= FEWEST_STEPS && gap.length() <= LONGEST_STEP * usual && goes_on(arriving) && goes_on(leaving)
}
