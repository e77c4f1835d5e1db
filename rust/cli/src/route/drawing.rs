//! Drawn curves, and how they become routes. A drawing's Y points down the page, as ours does on a map.

use std::collections::HashMap;

use glam::DVec2;

use super::survey::box_round;
use super::{Found, Knot, Options, Origin, Route, SAME_PLACE};

/// Two ends meet if they are nearer than this share of their figure's size.
const GAP: f64 = 0.002;

/// A straight line, or a cubic Bézier curve if it has `handles`.
#[derive(Clone, Copy)]
pub struct Span {
    pub from: DVec2,
    pub handles: Option<[DVec2; 2]>,
    pub to: DVec2,
}

/// What is drawn without lifting the pen. It has at least one span.
#[derive(Default)]
pub struct Stroke {
    pub spans: Vec<Span>,
    pub is_closed: bool,
}

#[derive(Default)]
pub struct Drawing {
    /// Each element has its name and its strokes.
    pub figures: Vec<(String, Vec<Stroke>)>,
    pub notes: Vec<String>,
}

impl Span {
    fn reversed(&self) -> Self {
        Self { from: self.to, handles: self.handles.map(|[first, second]| [second, first]), to: self.from }
    }

    /// Splits a curve in its middle, by de Casteljau's construction.
    fn halves(&self) -> Option<[Self; 2]> {
        let [first, second] = self.handles?;
        let [early, middle, late] = [self.from.midpoint(first), first.midpoint(second), second.midpoint(self.to)];
        let [arriving, leaving] = [early.midpoint(middle), middle.midpoint(late)];
        let joint = arriving.midpoint(leaving);
        Some([
            Self { from: self.from, handles: Some([early, arriving]), to: joint },
            Self { from: joint, handles: Some([leaving, late]), to: self.to },
        ])
    }

    fn points(&self) -> impl Iterator<Item = DVec2> + use<> {
        [self.from, self.to].into_iter().chain(self.handles.into_iter().flatten())
    }

    /// Gives the Hermite tangents at the start and at the end.
    fn tangents(&self) -> [DVec2; 2] {
        let of_curve = |[first, second]: [DVec2; 2]| [3.0 * (first - self.from), 3.0 * (self.to - second)];
        self.handles.map_or([self.to - self.from; 2], of_curve)
    }
}

impl Stroke {
    fn ends(&self) -> [DVec2; 2] {
        [self.spans[0].from, self.spans[self.spans.len() - 1].to]
    }

    /// Each span starts a knot, so a small gap between two spans is closed by moving the end of the first.
    fn to_route(&self, name: &str, scale: f64, closed: Option<bool>) -> Option<Route> {
        let mut spans = Vec::new();
        for &span in &self.spans {
            // A curve that returns to its start needs a second knot to make a spline.
            match span.halves().filter(|_| span.from.distance(span.to) * scale < SAME_PLACE) {
                Some(halves) => spans.extend(halves),
                None => spans.push(span),
            }
        }
        let [start, end] = self.ends();
        let is_closed = closed.unwrap_or(self.is_closed);
        if is_closed && !self.is_closed {
            spans.push(Span { from: end, handles: None, to: start });
        }
        // A span that stays within a centimetre of the last one's end adds nothing.
        let mut pen = start;
        spans.retain(|span| {
            let is_long = span.points().any(|point| point.distance(pen) * scale >= SAME_PLACE);
            pen = if is_long { span.to } else { pen };
            is_long
        });
        let is_closed = is_closed && spans.len() > 1;
        let knot = |place: DVec2, before: Option<&Span>, after: Option<&Span>| {
            let arrive = before.map(|span| span.tangents()[1]);
            let leave = after.map(|span| span.tangents()[0]);
            let tangents = [arrive.or(leave), leave.or(arrive)].map(|it| (it.unwrap_or_default() * scale).extend(0.0));
            let is_curve = |span: Option<&Span>| span.is_some_and(|span| span.handles.is_some());
            Knot {
                position: (place * scale).extend(0.0),
                tangents: (is_curve(before) || is_curve(after)).then_some(tangents),
                starts_curve: is_curve(after),
                ..Knot::default()
            }
        };
        let last = spans.last()?;
        let befores = [Some(last).filter(|_| is_closed)].into_iter().chain(spans.iter().map(Some));
        let mut knots: Vec<_> = spans.iter().zip(befores).map(|(it, before)| knot(it.from, before, Some(it))).collect();
        knots.extend((!is_closed).then(|| knot(last.to, Some(last), None)));
        Some(Route { name: name.to_owned(), is_closed, knots })
    }
}

impl Drawing {
    pub(super) fn into_routes(self, options: &Options) -> Result<Found, String> {
        let figures: Vec<_> = self.figures.into_iter().map(|(name, strokes)| (name, joined(strokes))).collect();
        let routes = |scale: f64| -> Vec<Route> {
            let strokes = figures.iter().flat_map(|(name, strokes)| strokes.iter().map(move |stroke| (name, stroke)));
            strokes.filter_map(|(name, stroke)| stroke.to_route(name, scale, options.closed)).collect()
        };
        let scale = match options.length {
            Some(length) => {
                // It is measured large, so that no span counts as too short.
                const LARGE: f64 = 1e6;
                let longest = routes(LARGE).iter().map(Route::length).fold(0.0, f64::max);
                if longest > 0.0 { length * LARGE / longest } else { 1.0 }
            }
            None => options.unit.unwrap_or(1.0),
        };
        Ok(Found { routes: routes(scale), origin: Origin::Same, notes: self.notes })
    }
}

/// Joins the strokes of one figure wherever just two ends meet, and closes the rings that this makes.
///
/// A circuit that passes under itself is often drawn in parts. The part with the most spans keeps its direction.
fn joined(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let partners = partners(&strokes);
    let mut order: Vec<_> = (0..strokes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(strokes[index].spans.len()));
    let mut waiting: Vec<_> = strokes.into_iter().map(Some).collect();
    let mut chains = Vec::new();
    for index in order {
        let Some(mut chain) = waiting[index].take() else { continue };
        // The chain grows from its end, is turned round to grow from its start, and is turned back.
        for own_end in [2 * index + 1, 2 * index] {
            let mut end = own_end;
            while let Some(met) = partners[end] {
                chain.is_closed |= met == 2 * index;
                let Some(next) = waiting[met / 2].take() else { break };
                chain.spans.extend(if met % 2 == 0 { next.spans } else { backward(&next.spans) });
                end = met ^ 1;
            }
            chain.spans = backward(&chain.spans);
        }
        chains.push((index, chain));
    }
    chains.sort_by_key(|chain| chain.0);
    chains.into_iter().map(|chain| chain.1).collect()
}

fn backward(spans: &[Span]) -> Vec<Span> {
    spans.iter().rev().map(Span::reversed).collect()
}

/// Gives each end the only other end that it meets. The start of stroke N is end 2N, and its finish is 2N + 1.
fn partners(strokes: &[Stroke]) -> Vec<Option<usize>> {
    /// Only this many ends of a cell are looked at, since more are a crowd in which none has a partner.
    const CROWD: usize = 8;
    let size = |strokes: &[Stroke]| {
        let [low, high] = box_round(strokes.iter().flat_map(|stroke| &stroke.spans).flat_map(Span::points));
        low.distance(high)
    };
    let gap = (GAP * size(strokes)).max(1e-6);
    let ends: Vec<_> = strokes.iter().flat_map(Stroke::ends).collect();
    let cell = |place: DVec2| (place / gap).floor().to_array().map(|part| part as i64);
    // The two ends of a dot meet only because it is small.
    let is_loose = |&end: &usize| !strokes[end / 2].is_closed && size(&strokes[end / 2..][..1]) > 3.0 * gap;
    let loose: Vec<_> = (0..ends.len()).filter(is_loose).collect();
    let mut cells: HashMap<[i64; 2], Vec<usize>> = HashMap::new();
    loose.iter().for_each(|&end| cells.entry(cell(ends[end])).or_default().push(end));

    let mut only = vec![None; ends.len()];
    for end in loose {
        let [x, y] = cell(ends[end]);
        let around = (0..9).filter_map(|step| cells.get(&[x + step % 3 - 1, y + step / 3 - 1]));
        let others = around.flat_map(|others| others.iter().copied().take(CROWD));
        let mut met = others.filter(|&other| other != end && ends[other].distance(ends[end]) <= gap);
        only[end] = met.next().filter(|_| met.next().is_none());
    }
    (0..ends.len()).map(|end| only[end].filter(|&other| only[other] == Some(end))).collect()
}
