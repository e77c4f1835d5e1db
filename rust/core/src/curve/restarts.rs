//! Where along the path a layer starts afresh: at jumps, at corners or points, and for the fit auto at a few more.
//!
//! Those few keep an edit local. Each point has a rank, and one that outranks all the points near it is a restart. So the
//! choice depends on nothing far away, and no two restarts are close.

use std::ops::Range;

use crate::base::hash::fold;
use crate::curve::Legs;
use crate::curve::path::{CORNER, Path, Ticks};
use crate::model::settings::Restart;

/// cos 15°: the fit auto lays its pieces straight across a slighter kink, such as those of a surveyed line.
const TURN: f64 = 0.965_925_826_289_068_3;
/// cos 45°: a sharper corner is worth a section of a quarter of a step, and any other needs a whole one.
const SHARP_TURN: f64 = std::f64::consts::FRAC_1_SQRT_2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Restarts {
    pub rule: Restart,
    /// The user asked for none. The first section is then named as if there were no others, and may cross the seam.
    pub is_unasked: bool,
    /// If smooth points may be restarts, this is how far they keep from each other and from any other end.
    pub apart: Option<Ticks>,
    /// For the fit auto, this is the longest step. A corner then counts only if it is worth a section of its own.
    pub step: Option<Ticks>,
}

/// Spans from one restart or jump to the next.
pub(super) struct SpanRun {
    pub anchor: u64,
    pub spans: Range<usize>,
    pub ticks: Range<Ticks>,
    pub signature: u64,
    pub may_mirror: bool,
    /// Says which of its ends is a restart at a smooth point.
    pub is_smooth: [bool; 2],
}

impl From<Restart> for Restarts {
    fn from(rule: Restart) -> Self {
        Self { rule, is_unasked: rule == Restart::Never, apart: None, step: None }
    }
}

impl Restarts {
    pub(super) fn runs(self, path: &Path, legs: &Legs, spans: Range<usize>) -> impl Iterator<Item = SpanRun> {
        let (mut index, mut distance, mut was_smooth) = (spans.start, path.spans.before(spans.start).length, false);
        let mut spans = path.spans.range(spans).peekable();
        std::iter::from_fn(move || {
            let first = spans.peek()?;
            let mut run = SpanRun {
                anchor: if self.is_unasked && index == 0 { 0 } else { first.shape.start_id },
                spans: index..index,
                ticks: distance..distance,
                signature: 0,
                may_mirror: false,
                is_smooth: [was_smooth, false],
            };
            let (mut heading, mut ends_in_jump) = (None, false);
            while let Some(span) = spans.peek().filter(|_| !ends_in_jump) {
                let directions = if self.rule == Restart::Corner { span.directions() } else { None };
                let cosine = directions.zip(heading).map_or(1.0, |([entry, _], heading)| entry.dot(heading));
                let is_corner = match self.step {
                    None => cosine < CORNER,
                    Some(step) => {
                        cosine < TURN && has_room(&run, legs, if cosine < SHARP_TURN { step / 4 } else { step })
                    }
                };
                if is_corner || (self.rule == Restart::Point && !run.spans.is_empty() && !span.shape.starts_at_inserted)
                {
                    break;
                }
                run.is_smooth[1] = self.apart.is_some_and(|apart| ends_smoothly(&run, path, legs, apart));
                if run.is_smooth[1] {
                    break;
                }
                heading = directions.map(|[_, exit]| exit).or(heading);
                ends_in_jump = span.shape.is_jump;
                run.spans.end += 1;
                run.ticks.end += span.length();
                run.signature = fold(run.signature, span.serial);
                run.may_mirror |= span.shape.may_mirror();
                spans.next();
            }
            (index, distance, was_smooth) = (run.spans.end, run.ticks.end, run.is_smooth[1]);
            Some(run)
        })
    }
}

/// Gives the rank of the point that starts a span. Lower is better. Of numbers that count up, reversed bits favour
/// every second, and of those every second again, which spreads the restarts evenly.
fn rank(path: &Path, index: usize) -> u64 {
    // An id from the position would change with each move of the point, or of the whole spline.
    let span = path.spans.get(index);
    if span.shape.starts_at_inserted {
        return u64::MAX;
    }
    (if span.has_chosen_id() { span.shape.start_id } else { index as u64 }).reverse_bits()
}

/// Says whether the point that the run has reached is this far from the run's start and from the ends of its leg.
fn has_room(run: &SpanRun, legs: &Legs, room: Ticks) -> bool {
    let at = run.ticks.end;
    let leg = legs.get(legs.partition_point(|leg| leg.to <= at));
    at - run.ticks.start >= room && leg.is_some_and(|leg| at - leg.from >= room && leg.to - at >= room)
}

/// Says whether the point that the run has reached is a restart.
fn ends_smoothly(run: &SpanRun, path: &Path, legs: &Legs, apart: Ticks) -> bool {
    let index = run.spans.end;
    if !has_room(run, legs, apart) || path.spans.get(index).shape.starts_at_inserted {
        return false;
    }
    let (own, mut behind) = (rank(path, index), 0);
    for earlier in (0..index).rev() {
        let length = path.spans.get(earlier).length();
        behind += length;
        if behind >= apart {
            break;
        }
        if length > 0 && rank(path, earlier) < own {
            return false;
        }
    }
    let (mut ahead, mut heading) = (0, None);
    for (later, span) in (index..).zip(path.spans.range(index..path.spans.len())) {
        if ahead >= apart {
            break;
        }
        let Some([entry, exit]) = span.directions() else {
            if span.shape.is_jump || later == index {
                return false;
            }
            continue;
        };
        if heading.replace(exit).is_some_and(|heading| entry.dot(heading) < TURN) || rank(path, later) < own {
            return false;
        }
        ahead += span.length();
    }
    true
}
