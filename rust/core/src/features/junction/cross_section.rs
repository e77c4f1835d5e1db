//! A road's true surface at one place.

use glam::{DVec2, DVec3};

use super::carriageway::{Carriageway, Station};
use super::compiled::sections_of;
use super::deck::Deck;
use crate::Source;
use crate::base::memory::List;
use crate::curve::Drives;
use crate::curve::path::{Pose, Side, Ticks, to_distance};

/// In centimetres: a point that is nearer than this to an edge is that edge.
const ON_EDGE: f64 = 1.0;
/// In centimetres: an upright step, as at a kerb, leans by this much, since a junction has one height at each place.
const LEAN: f64 = 0.02;

/// The road where a junction cuts it.
pub(super) struct CrossSection {
    pub station: Station,
    /// These are the vertices of its surface, from the left edge to the right.
    pub points: List<DVec3>,
    pub forward: DVec3,
    pub scale: DVec3,
    /// This is an index into the road's decks.
    pub deck: Option<usize>,
}

impl Carriageway {
    pub(super) fn cross_section(&self, at: Ticks, side: Side) -> CrossSection {
        let (own, path) = (self.onto_path(at), &self.curve.path);
        let own = if own == 0 && side == Side::Arriving { self.lap().unwrap_or(0) } else { own };
        let within = (own - Ticks::from(side == Side::Arriving)).clamp(0, path.length() - 1);
        let (_, span, before) = path.spans.find(|sum| sum.length, within).expect("the place is on the path");
        let (span, distance) = (self.stretch(before.length, span.length()), to_distance(own - before.length));
        let ((station, forward), pose) = (self.station_in(&span, distance, side), span.pose(distance, side));

        let (decks, [left, right]) = (&self.road.decks, station.edges);
        let is_present = |it: &Deck| self.is_in(&sections_of(&self.style, it.source).zones, own);
        let (deck, mut lines) = (decks.iter().position(is_present), List::new());
        if let Some(first) = deck {
            let others = decks[first + 1..].iter().filter(|it| it.lies_beside(&decks[first]) && is_present(it));
            lines.extend([&decks[first]].into_iter().chain(others).map(|deck| self.line_of(deck, &pose, (own, side))));
        }
        // A mirrored deck runs from right to left.
        let across = |point: &DVec3| (*point - left).dot(right - left);
        lines
            .iter_mut()
            .filter(|line| across(&line[0]) > across(&line[line.len() - 1]))
            .for_each(|line| line.reverse());
        lines.sort_unstable_by(|a, b| across(&a[0]).total_cmp(&across(&b[0])));
        let points = between_edges(&lines.iter().flatten().copied().collect::<List<_>>(), station.edges);
        CrossSection { station: Station { at, ..station }, points, forward, scale: pose.scale, deck }
    }

    /// Gives a deck's vertices in the world. Those of a loft get the very sums that its own ring has.
    fn line_of(&self, deck: &Deck, pose: &Pose, (at, side): (Ticks, Side)) -> List<DVec3> {
        let driven =
            |drives| Drives::new(drives, &self.style.channels, &mut List::new()).at(&self.curve.channels, at, side);
        let across = |vector: DVec3| DVec2::new(vector.y, vector.z);
        let (offset, scale, whole, given) = match deck.source {
            Source::Loft(index) => {
                let loft = &self.style.lofts[index];
                (loft.offset, loft.scale, driven(&loft.drives), &loft.profile[..])
            }
            Source::Layer(index) => {
                let layer = &self.style.layers[index];
                (across(layer.offset), across(layer.scale), driven(&layer.drives), &[][..])
            }
            _ => unreachable!("a deck is a loft or a layer"),
        };
        let [frame, rolled] = self.frames(pose, Some(deck.source));
        let (offset, scale) = (offset + across(whole.offset), scale * across(pose.scale * whole.scale));
        let origin = pose.position + frame.y * offset.x + frame.z * offset.y;
        let place = |&point: &DVec2| {
            let own =
                given.iter().find(|it| it.position == point && !it.drives.is_empty()).map(|it| driven(&it.drives));
            let point = own.map_or(point, |own| point * across(own.scale) + across(own.offset));
            self.curve.settings.transform.apply(origin + (rolled.y * scale.x * point.x + rolled.z * scale.y * point.y))
        };
        deck.points.iter().map(place).collect()
    }
}

/// Cuts a line from left to right down to its part between the edges.
fn between_edges(points: &[DVec3], [left, right]: [DVec3; 2]) -> List<DVec3> {
    let (across, width) = ((right - left).normalize_or(DVec3::Y), left.distance(right));
    let side = |point: &DVec3| (*point - left).dot(across);
    // An edge takes a point that lies on it, and otherwise the height of the surface there, as seen from the middle.
    let on_edge = |edge: DVec3, inward: f64| {
        let at = side(&edge);
        let next = points.partition_point(|point| side(point) < at + inward);
        let [before, after] =
            [next.saturating_sub(1), next].map(|index| points.get(index).or(points.last()).copied().unwrap_or(edge));
        let near = if inward > 0.0 { before } else { after };
        let share = ((at - side(&before)) / (side(&after) - side(&before)).max(1e-9)).clamp(0.0, 1.0);
        let between = before.lerp(after, share);
        if (side(&near) - at).abs() <= ON_EDGE { near } else { between + across * (at - side(&between)) }
    };
    let inner = points.iter().copied().filter(|point| (ON_EDGE..width - ON_EDGE).contains(&side(point)));
    let mut kept: List<_> =
        [on_edge(left, ON_EDGE)].into_iter().chain(inner).chain([on_edge(right, -ON_EDGE)]).collect();
    kept.dedup_by(|next, last| next.distance(*last) < LEAN);
    let level = across.truncate().normalize_or(DVec2::Y).extend(0.0);
    for index in 1..kept.len() {
        let short = LEAN - (kept[index] - kept[index - 1]).dot(level);
        if short > 0.0 {
            kept[index] += level * short;
        }
    }
    kept
}
