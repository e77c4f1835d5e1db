//! Where a zone's rule holds.
//!
//! A surveyed path is noisy, so the rule's answer flickers wherever the path is near its limit. Each stretch of one
//! answer therefore sums how clearly it is so. Short gaps that noise explains are closed, and then such parts dropped.

use glam::DVec3;

use super::elevation::ELEVATION_STEP;
use super::{Elevation, Leg, Legs};
use crate::base::memory::List;
use crate::curve::path::cubic::bisect;
use crate::curve::path::{CORNER, Path, Place, Stretch, Ticks, to_distance, to_ticks};
use crate::model::settings::{Turn, ZoneRule};

/// A leaf turns by at most 60°, so a rule's answer seldom changes twice between two of these.
const PROBES: usize = 16;
/// In centimetres: anything wider is straight.
const WIDEST_BEND: f64 = 1e6;
/// Noise explains a turn of this many radians, which is 1°, and a rise of this many centimetres.
const NOISY_TURN: f64 = 0.0175;
const NOISY_RISE: f64 = 5.0;
/// In square centimetres: noise explains this much area between the path and a height above the ground.
const NOISY_AREA: f64 = 1e5;
/// In centimetres. A longer part or gap is real, however near the limit it is.
const LONGEST_SLIVER: f64 = 1000.0;
/// In centimetres. A shorter gap between a left and a right bend is closed.
const SHORTEST_GAP: f64 = 100.0;

/// A stretch of the path with one answer.
#[derive(Clone, Copy)]
struct Verdict {
    from: Ticks,
    to: Ticks,
    holds: bool,
    /// This is by how much the rule holds over the whole stretch, as a multiple of the noise. It is negative in a gap.
    margin: f64,
}

impl Verdict {
    fn length(&self) -> Ticks {
        self.to - self.from
    }

    fn is_sliver(&self) -> bool {
        self.margin.abs() < 1.0 && self.length() < to_ticks(LONGEST_SLIVER)
    }

    fn extend(&mut self, next: &Self) {
        (self.to, self.margin) = (self.to.saturating_add(next.length()), self.margin + next.margin);
    }
}

/// Corners give legs of no length, which count once they have grown.
pub(super) fn matches_of(rule: &ZoneRule, path: &Path, elevation: &Elevation) -> Legs {
    let (test, mut parts) = (Test::new(rule, elevation), List::new());
    // Each side is judged by itself, so that the wiggles of a straight cancel out.
    let sides: &[f64] = match rule.turn {
        Turn::Either if test.least_curvature.is_some() && !test.is_in_space => &[-1.0, 1.0],
        Turn::Left => &[-1.0],
        Turn::Right | Turn::Either => &[1.0],
    };
    for &side in sides {
        for Verdict { from, to, .. } in without_noise(test.verdicts(side, path), path.settings.closed) {
            parts.push(Leg::new(from, to.min(path.length())));
            parts.extend((to > path.length()).then(|| Leg::new(0, to - path.length())));
        }
    }
    let parts = Legs::union(parts, path);
    let is_tiny = |[before, after]: &&[Leg; 2]| {
        after.from - before.to < to_ticks(SHORTEST_GAP).min((before.to - before.from).min(after.to - after.from) / 4)
    };
    let bridges = parts.array_windows().filter(is_tiny).map(|[before, after]| Leg::new(before.to, after.from));
    Legs::union(parts.iter().copied().chain(bridges).chain(test.corners(sides, path)), path)
}

/// Gives the parts that hold. On a closed path the last may end past the seam.
fn without_noise(mut all: List<Verdict>, closed: bool) -> List<Verdict> {
    if closed && all.len() > 1 {
        // The list starts after its clearest gap, which keeps the seam from splitting any part.
        if all[0].holds == all[all.len() - 1].holds {
            let (first, last) = (all.remove(0), all.len() - 1);
            all[last].extend(&first);
        }
        let clearest = (0..all.len()).min_by(|&a, &b| all[a].margin.total_cmp(&all[b].margin));
        let after = clearest.map_or(0, |index| index + 1);
        all.rotate_left(after);
    }
    let mut parts = List::<Verdict>::new();
    for (index, part) in all.iter().enumerate().filter(|(_, verdict)| verdict.holds) {
        match parts.last_mut().zip(index.checked_sub(1).map(|gap| &all[gap])) {
            Some((last, gap)) if gap.is_sliver() && gap.length() < last.length().max(part.length()) => {
                last.extend(gap);
                last.extend(part);
            }
            _ => parts.push(*part),
        }
    }
    if let ([only], [.., gap]) = (&mut parts[..], &all[..])
        && closed
        && !gap.holds
        && gap.is_sliver()
        && gap.length() < only.length()
    {
        only.extend(gap);
    }
    // A short path that holds from end to end is no sliver.
    parts.retain(|part| all.len() == 1 || (part.margin > 0.0 && !part.is_sliver()));
    parts
}

struct Test<'a> {
    /// `None` if bends do not matter.
    least_curvature: Option<f64>,
    /// These bound the sine of the slope.
    sines: [f64; 2],
    is_in_space: bool,
    /// These bound the height above the ground, if that matters.
    heights: Option<[f64; 2]>,
    elevation: &'a Elevation,
}

impl<'a> Test<'a> {
    fn new(rule: &ZoneRule, elevation: &'a Elevation) -> Self {
        let radius = rule.radius_below.or((rule.turn != Turn::Either).then_some(WIDEST_BEND));
        let sine = |angle: Option<f64>, otherwise| angle.map_or(otherwise, |angle| libm::sin(angle.to_radians()));
        Self {
            least_curvature: radius.map(f64::recip),
            sines: [sine(rule.slope_above, -1e9), sine(rule.slope_below, 1e9)],
            is_in_space: rule.in_space && rule.turn == Turn::Either,
            heights: rule
                .reads_ground()
                .then(|| [rule.above_ground.unwrap_or(-1e12), -rule.below_ground.unwrap_or(-1e12)]),
            elevation,
        }
    }

    fn slope_margin(&self, direction: DVec3) -> f64 {
        let sine = direction.normalize_or_zero().z.abs();
        (sine - self.sines[0]).min(self.sines[1] - sine) / NOISY_RISE
    }

    /// Gives what each centimetre at u adds to a verdict's margin. `side` is 1 for right turns, and -1 for left ones.
    fn margin(&self, side: f64, place: &Place, u: f64) -> f64 {
        let (velocity, t) = (place.shape.position.derivative(), place.leaf.parameter(u));
        let slope = self.slope_margin(place.steering.and_then(|steering| steering.direction).unwrap_or(velocity.at(t)));
        let Some(least) = self.least_curvature else { return slope };
        let (along, change) = (velocity.at(t), velocity.slope_at(t));
        let (turn, square) = match self.is_in_space {
            true => (along.cross(change).length(), along.length_squared()),
            false => (side * along.truncate().perp_dot(change.truncate()), along.truncate().length_squared()),
        };
        let curvature = turn / (square * square.sqrt()).max(1e-30);
        slope.min((curvature - least) / NOISY_TURN)
    }

    /// Does the same for the height above the ground, at a share of the length of the span with this index.
    fn height_margin(&self, span: usize, share: f64) -> f64 {
        let Some([low, high]) = self.heights else { return f64::MAX };
        self.elevation.at(span, share).map_or(-1.0, |height| (height - low).min(high - height) / NOISY_AREA)
    }

    /// Cuts the whole path into stretches that hold and do not hold, in turn.
    fn verdicts(&self, side: f64, path: &Path) -> List<Verdict> {
        let (mut all, mut start) = (List::<Verdict>::new(), 0);
        for (index, span) in path.spans.iter().enumerate().filter(|(_, span)| span.length() > 0) {
            // It is measured from the span's start, so that an edit elsewhere moves no end by a bit.
            for place in Stretch::new(path, start, span.length()).places(0.0, to_distance(span.length())) {
                let half = (place.to - place.from) * 0.5;
                let share = |u: f64| (place.from + half * (u + 1.0)) / to_distance(span.length());
                let margin = |u| self.margin(side, &place, u).min(self.height_margin(index, share(u)));
                let probes = self.heights.map_or(PROBES, |_| (2.0 * half / ELEVATION_STEP).ceil().max(4.0) as usize);
                let mut add = |[from, to]: [f64; 2], holds: bool, mean: f64| {
                    let margin = mean * (to - from) * half;
                    let [from, to] = [from, to].map(|u| start + to_ticks(place.from + half * (u + 1.0)));
                    match all.last_mut().filter(|last| last.holds == holds) {
                        Some(last) => (last.to, last.margin) = (to, last.margin + margin),
                        None => all.push(Verdict { from, to, holds, margin }),
                    }
                };
                let (mut from, mut before) = (-1.0, margin(-1.0));
                for to in (1..=probes).map(|i| 2.0 * i as f64 / probes as f64 - 1.0) {
                    let after = margin(to);
                    if (before > 0.0) == (after > 0.0) {
                        add([from, to], after > 0.0, before.midpoint(after));
                    } else {
                        let edge = bisect(from, to, |u| margin(u) > 0.0);
                        add([from, edge], before > 0.0, before * 0.5);
                        add([edge, to], after > 0.0, after * 0.5);
                    }
                    (from, before) = (to, after);
                }
            }
            start += span.length();
        }
        all
    }

    fn corners(&self, sides: &[f64], path: &Path) -> List<Leg> {
        let (mut legs, mut start) = (List::new(), 0);
        let mut heading = path.spans.iter().filter(|_| path.settings.closed).fold(None, |heading, span| {
            if span.shape.is_jump { None } else { span.directions().map(|[_, exit]| exit).or(heading) }
        });
        for (index, span) in path.spans.iter().enumerate().filter(|_| self.least_curvature.is_some()) {
            let Some([entry, exit]) = span.directions() else {
                heading = heading.filter(|_| !span.shape.is_jump);
                continue;
            };
            let is_bend = |before: DVec3| {
                let [a, b] = [before, entry].map(|direction| direction.truncate().normalize_or_zero());
                let turns = a.dot(b) < CORNER && sides.iter().any(|side| side * a.perp_dot(b) > 0.0);
                if self.is_in_space { before.dot(entry) < CORNER } else { turns }
            };
            if heading.replace(exit).is_some_and(is_bend)
                && self.slope_margin(entry).min(self.height_margin(index, 0.0)) > 0.0
            {
                legs.push(Leg::new(start, start));
            }
            start += span.length();
        }
        legs
    }
}
