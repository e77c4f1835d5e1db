//! Bends that are tighter than the road is wide.
//!
//! There the road's inner edge would run backward, so a loft draws it together in one place. On a grade or a bank that
//! place is lower than the upper arm's own edge. The pads of such a fold get copies that lean down to the lowest edge.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::pad::Pad;
use crate::curve::path::MITRE_LIMIT;

/// A fold reaches at most this many of the road's widths along it, each way.
const REACH: f64 = 6.0;

/// The pads of one fold.
pub(super) struct Fold {
    pub pads: Range<usize>,
    /// This is -1 if the inner edge is on the left, and 1 if it is on the right.
    side: f64,
}

fn edge(pad: &Pad, along: f64, side: f64) -> DVec3 {
    let at = pad.half * DVec2::new(along, side);
    pad.place(at).extend(pad.plane(at))
}

/// Gives the side whose edge runs backward from one pad to the next, if there is one.
fn folding_side([pad, next]: [&Pad; 2]) -> Option<f64> {
    let is_mitred = pad.is_end[1] && pad.along.dot(next.along) > 2.0 / (MITRE_LIMIT * MITRE_LIMIT) - 1.0;
    let side = pad.along.perp_dot(next.along).signum();
    let step = (edge(next, 0.0, side) - edge(pad, 0.0, side)).truncate();
    // A corner that is too sharp for a mitre always folds.
    (!is_mitred && (pad.is_end[1] || step.dot(pad.along).min(step.dot(next.along)) < 0.0)).then_some(side)
}

/// Finds the folds in some pads, each of which goes on from the one before it.
pub(super) fn find(pads: &[&Pad]) -> impl Iterator<Item = Fold> {
    let mut next = 1;
    std::iter::from_fn(move || {
        let side_at = |joint: usize| folding_side([pads[joint - 1], pads[joint]]);
        let (first, side) = (next..pads.len()).find_map(|joint| Some((joint, side_at(joint)?)))?;
        next = (first + 1..pads.len()).find(|&joint| side_at(joint) != Some(side)).unwrap_or(pads.len());

        // The fold goes on for as long as one arm's inner edge lies on the other arm, and takes in one more pad.
        let is_near = |pad: &&&Pad| pad.center.distance(pads[first].center) < REACH * 2.0 * pads[first].half.y;
        let before = pads[..first].iter().rev().take_while(is_near);
        let after = pads[next - 1..].iter().take_while(is_near);
        let lies_on =
            |pad: &Pad, other: &Pad| other.local(edge(pad, 0.0, side).truncate()).abs().cmple(other.half).all();
        let behind = before.clone().enumerate().filter(|(_, pad)| after.clone().any(|other| lies_on(pad, other)));
        let ahead = after.clone().enumerate().filter(|(_, pad)| before.clone().any(|other| lies_on(pad, other)));
        let [behind, ahead] = [behind.last(), ahead.last()].map(|last| last.map_or(1, |(count, _)| count + 2));
        Some(Fold { pads: first.saturating_sub(behind)..pads.len().min(next - 1 + ahead), side })
    })
}

impl Fold {
    /// Gives a copy of each of its pads, with the outer edge as it is and the inner one as low as the lowest.
    pub(super) fn leaning<'a>(&self, pads: &'a [&Pad]) -> impl Iterator<Item = Pad> + use<'a> {
        let (own, side) = (&pads[self.pads.clone()], self.side);
        let lowest = own.iter().map(|pad| edge(pad, 0.0, side).z).fold(f64::MAX, f64::min);
        own.iter().map(move |&&pad| {
            // A loft may also pull its edge toward the path at the height that it had, which steepens a bank.
            let drop = edge(&pad, 0.0, side).z - lowest + 1.5 * pad.slope.y.abs() * pad.half.y;
            let slope = pad.slope - DVec2::Y * (side * drop / (2.0 * pad.half.y).max(1.0));
            Pad { center: pad.center - DVec3::Z * (drop / 2.0), slope, distances: [0.0; 2], ..pad }
        })
    }
}
