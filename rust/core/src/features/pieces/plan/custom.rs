//! What a run carries beside its transforms: custom data, and actors' seeds.

use super::stepping::Notes;
use super::{Draw, PieceKind, PieceRef, Planned};
use crate::base::hash::hash;
use crate::base::memory::List;
use crate::curve::Channels;
use crate::curve::path::{Side, Stretch, to_distance};
use crate::model::settings::{Channel, CustomValue, Interval};

/// A [`CustomValue`] with its channel found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Custom {
    Drawn(Interval),
    Distance,
    Channel(usize),
}

impl Custom {
    pub(super) fn new(value: &CustomValue, channels: &[Channel], notes: &mut Notes) -> Self {
        match value {
            &CustomValue::Constant(value) => Self::Drawn(Interval::new(value, value)),
            &CustomValue::Random(interval) => Self::Drawn(interval),
            CustomValue::Distance => Self::Distance,
            CustomValue::Channel(name) => Channels::find(channels, name)
                .map_err(|note| notes.push(note))
                .map_or(Self::Drawn(Interval::ZERO), Self::Channel),
        }
    }
}

impl Planned<'_> {
    /// Adds a piece's words to `out`. `middle` is where it is in `stretch`.
    pub(crate) fn add_extras(&self, piece: PieceRef, stretch: &Stretch, middle: f64, out: &mut List<u32>) {
        let rules = self.rules();
        if rules.stepping.kind == PieceKind::Actor {
            return out.push(hash([rules.seed, self.compiled.key, self.plan.anchor, piece.ordinal.into()]) as u32);
        }
        let ([at, _], length) = (stretch.ticks_of([middle; 2]), stretch.path.length());
        for (index, custom) in (0..).zip(&rules.custom) {
            let value = match *custom {
                Custom::Drawn(interval) => {
                    self.draws(piece.role).branch(index).value(piece.ordinal, Draw::Custom, interval)
                }
                Custom::Distance => to_distance(if at > length { at - length } else { at }),
                Custom::Channel(channel) => {
                    let side = stretch.side_within(middle, Side::Leaving);
                    self.curve.channels.at(channel, at, side).map_or(0.0, |[value, _]| value)
                }
            };
            out.push((value as f32 + 0.0).to_bits());
        }
    }
}
