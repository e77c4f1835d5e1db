//! Where a cubic comes nearest to a position.
//!
//! The squared gap changes at a rate that is a quintic. In Bernstein form, that has no more roots than its coefficients
//! have changes of sign, so halving it isolates each root (Schneider, "Solving the Nearest-Point-on-Curve Problem",
//! Graphics Gems, 1990). Newton's method then finds those at which the gap stops shrinking.

use glam::DVec3;

use super::cubic::Cubic;

/// Roots that this many halvings do not part are as good as one.
const MAX_DEPTH: u32 = 32;
/// Newton's method doubles its digits with each step, so the step after one this small would be lost in rounding.
const LAST_STEP: f64 = 1e-8;
/// Enough for bisection alone, which takes over where Newton's method would leave its bracket.
const MAX_STEPS: usize = 50;

/// Gives `found` each parameter from 0 to 1 at which `curve` is nearer to the origin than just beside it.
pub(crate) fn dips(curve: &Cubic<DVec3>, found: &mut impl FnMut(f64)) {
    let rate = Rate::new(curve);
    let controls = rate.controls();
    if controls[0] >= 0.0 {
        found(0.0);
    }
    rate.isolate(controls, [0.0, 1.0], 0, found);
    if controls[5] <= 0.0 {
        found(1.0);
    }
}

/// A curve's position times its derivative, as coefficients from the constant up. It is negative while the curve
/// closes in on the origin.
struct Rate([f64; 6]);

impl Rate {
    fn new(&Cubic([a, b, c, d]): &Cubic<DVec3>) -> Self {
        Self([
            a.dot(b),
            2.0 * a.dot(c) + b.dot(b),
            3.0 * (a.dot(d) + b.dot(c)),
            4.0 * b.dot(d) + 2.0 * c.dot(c),
            5.0 * c.dot(d),
            3.0 * d.dot(d),
        ])
    }

    /// The Bernstein coefficients from 0 to 1.
    fn controls(&self) -> [f64; 6] {
        let [a, b, c, d, e, f] = self.0;
        [
            a,
            a + 0.2 * b,
            a + 0.4 * b + 0.1 * c,
            a + 0.6 * b + 0.3 * c + 0.1 * d,
            a + 0.8 * b + 0.6 * c + 0.4 * d + 0.2 * e,
            a + b + c + d + e + f,
        ]
    }

    /// Finds the dips strictly between two parameters, over which the rate has these Bernstein coefficients.
    fn isolate(&self, controls: [f64; 6], [from, to]: [f64; 2], depth: u32, found: &mut impl FnMut(f64)) {
        let first_opening = controls.iter().position(|&control| control > 0.0);
        let last_opening = controls.iter().rposition(|&control| control > 0.0);
        let first_closing = controls.iter().position(|&control| control < 0.0);
        let last_closing = controls.iter().rposition(|&control| control < 0.0);
        let (Some(opening), Some(closing)) = (first_opening, last_closing) else { return };
        if last_opening < first_closing {
            // The one root is where the curve is farthest.
            return;
        }
        if closing < opening {
            // The control polygon crosses zero near the one root.
            let share = controls[closing] / (controls[closing] - controls[opening]);
            let crossing = (closing as f64 + (opening - closing) as f64 * share) * 0.2;
            return found(self.root([from, to], from + (to - from) * crossing));
        }

        let middle = (from + to) * 0.5;
        if depth == MAX_DEPTH {
            return found(middle);
        }
        let [first, second] = halves(controls);
        self.isolate(first, [from, middle], depth + 1, found);
        if second[0] == 0.0 {
            found(middle);
        }
        self.isolate(second, [middle, to], depth + 1, found);
    }

    /// The one parameter between `from` and `to` at which the rate turns from negative to positive.
    fn root(&self, [mut from, mut to]: [f64; 2], mut t: f64) -> f64 {
        let [a, b, c, d, e, f] = self.0;
        for _ in 0..MAX_STEPS {
            let square = t * t;
            let value = (a + b * t) + ((c + d * t) + (e + f * t) * square) * square;
            let slope = (b + 2.0 * c * t) + ((3.0 * d + 4.0 * e * t) + 5.0 * f * square) * square;
            *(if value < 0.0 { &mut from } else { &mut to }) = t;
            let next = t - value / slope;
            if !(from..=to).contains(&next) {
                t = (from + to) * 0.5;
            } else if (next - t).abs() < LAST_STEP {
                return next;
            } else {
                t = next;
            }
        }
        t
    }
}

/// De Casteljau's algorithm, at the middle.
fn halves(mut second: [f64; 6]) -> [[f64; 6]; 2] {
    let mut first = second;
    for (round, control) in first.iter_mut().enumerate().skip(1) {
        for i in 0..6 - round {
            second[i] = (second[i] + second[i + 1]) * 0.5;
        }
        *control = second[0];
    }
    [first, second]
}
