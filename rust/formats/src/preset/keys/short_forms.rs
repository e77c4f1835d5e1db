//! The values that a file may give in another form than a table of their keys.

use splinelay_core::settings::{Channel, ChannelKey, CustomValue, Extent, Interval, LoftGround, Piece, ProfilePoint};
use splinelay_core::settings::{Range, RangeEnd, Rotation, Socket, Station, Surfaces, Zone, ZoneRule};

use super::{Form, Keys, Reader, WrittenKeys};
use crate::diagnostic::Result;
use crate::preset::document::{Value, members};
use crate::preset::write::Writer;
use crate::toml_text::{Table, ToToml, Written, each, long, written};

/// The keys of a zone's rule.
const RULE_KEYS: [&str; 4] = ["turn", "radius_below", "slope_above", "slope_below"];

impl Form for Zone {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        if value.raw().is_array() {
            return Ok(Self { ranges: value.list(Value::range)?, ..Self::default() });
        }
        if !value.raw().is_table() || ["from", "begin"].iter().any(|key| value.member(key).is_some()) {
            return Err(value.expected("a list of ranges in [ ], or a rule such as { radius_below = \"150m\" }"));
        }
        let zone = Self::default().with_table(value, reader)?;
        match RULE_KEYS.iter().find_map(|key| value.member(key)).filter(|_| zone.rule == ZoneRule::default()) {
            Some(key) => Err(key.error("a rule needs a side, a radius or a slope")),
            None => Ok(zone),
        }
    }

    fn write(&self, writer: &Writer) -> Written {
        written(self.to_table(writer))
    }
}

impl Form for Channel {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        let keys = if value.raw().is_array() {
            value.list(|key| ChannelKey::read_new(key, reader))?
        } else {
            let value = value.length().map_err(|_| value.expected("a number, or a list of { at = …, value = … }"))?;
            vec![ChannelKey { value, ..ChannelKey::default() }]
        };
        Ok(Self { keys, ..Self::default() })
    }

    fn write(&self, writer: &Writer) -> Written {
        match self.keys[..] {
            [] => Written("[]".to_owned()),
            [ChannelKey { at, value }] if at == Station::default() => written(value),
            _ => each(&self.keys, |key| key.write(writer)),
        }
    }
}

impl Form for Socket {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        if value.raw().is_table() {
            Self::default().with_table(value, reader)
        } else {
            Ok(Self { position: value.lengths()? })
        }
    }

    fn write(&self, writer: &Writer) -> Written {
        written(self.to_table(writer))
    }
}

impl Form for Piece {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        if value.raw().is_str() {
            return Ok(Self { mesh: reader.mesh(value)?, ..Self::default() });
        }
        if !value.raw().is_table() {
            return Err(value.expected("a mesh's name, or a table such as { mesh = \"post\" }"));
        }
        Self::default().with_table(value, reader)
    }

    fn write(&self, writer: &Writer) -> Written {
        let mut table = self.to_table(writer);
        crate::preset::items::keys_not_for(self.role).for_each(|(key, _)| table.remove(key));
        written(table)
    }
}

impl Form for ProfilePoint {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        if value.raw().is_table() {
            return Self::default().with_table(value, reader);
        }
        Ok(Self { position: value.profile_lengths()?, ..Self::default() })
    }

    fn write(&self, writer: &Writer) -> Written {
        let table = self.to_table(writer);
        if table.len() == 1 { written(self.position) } else { written(table) }
    }
}

impl Form for LoftGround {
    fn read_new(value: Value, reader: &mut Reader) -> Result<Self> {
        let mut ground = Self::default();
        ground.read(value, reader).map(|()| ground)
    }

    fn read(&mut self, value: Value, reader: &mut Reader) -> Result<()> {
        let Some(follows) = value.raw().as_bool() else { return self.read_table(value, reader) };
        (self.follow_hills, self.follow_hollows, self.road) = (follows, follows, follows && self.road);
        Ok(())
    }

    fn write(&self, writer: &Writer) -> Written {
        written(self.to_table(writer))
    }
}

impl Form for CustomValue {
    fn read_new(written: Value, _: &mut Reader) -> Result<Self> {
        const FORMS: &str = "a number, \"distance\", { random = [from, to] } or { channel = \"name\" }";
        if written.raw().as_str() == Some("distance") {
            return Ok(Self::Distance);
        }
        if !written.raw().is_table() {
            return written.length().map(Self::Constant).map_err(|_| written.expected(FORMS));
        }
        let mut custom = None;
        members!(written, |value| {
            "random" => custom = Some(Self::Random(value.interval(Value::length)?)),
            "channel" => custom = Some(Self::Channel(value.text()?.to_owned())),
        });
        written.at_most_one_of("random", "channel")?;
        custom.ok_or_else(|| written.expected(FORMS))
    }

    fn write(&self, _: &Writer) -> Written {
        match self {
            Self::Constant(value) => written(value),
            Self::Random(interval) => written(Table::default().with("random", interval)),
            Self::Distance => written("distance"),
            Self::Channel(name) => written(Table::default().with("channel", name)),
        }
    }
}

impl Form for Rotation {
    fn read_new(value: Value, _: &mut Reader) -> Result<Self> {
        value.rotation()
    }

    fn read(&mut self, value: Value, _: &mut Reader) -> Result<()> {
        value.read_rotation(self)
    }

    fn write(&self, _: &Writer) -> Written {
        let angles = [("roll", self.roll), ("pitch", self.pitch), ("yaw", self.yaw)];
        let given = angles.into_iter().filter(|(_, angle)| *angle != 0.0);
        written(given.fold(Table::default(), |table, (key, angle)| table.with(key, angle)))
    }
}

impl ToToml for Interval {
    fn to_toml(&self) -> String {
        [self.from, self.to].to_toml()
    }
}

impl ToToml for Surfaces {
    fn to_toml(&self) -> String {
        let words = Self::WORDS.into_iter().zip(self.flags()).filter_map(|(word, is_on)| is_on.then_some(word));
        words.collect::<Vec<_>>().to_toml()
    }
}

impl ToToml for Extent {
    fn to_toml(&self) -> String {
        match self {
            Self::Distance(distance) => distance.to_toml(),
            Self::Percent(percent) => format!("{percent}%").to_toml(),
        }
    }
}

impl ToToml for Station {
    fn to_toml(&self) -> String {
        let table = Table::default();
        match *self {
            Self::FromStart(along) => along.to_toml(),
            Self::FromEnd(back) => table.with("end", back).to_toml(),
            Self::Point { id, plus } => {
                table.with("point", long(&id)).with("plus", (plus != 0.0).then_some(plus)).to_toml()
            }
            Self::Near(position) => table.with("near", position).to_toml(),
        }
    }
}

impl ToToml for Range {
    fn to_toml(&self) -> String {
        let table = Table::default().with("from", self.begin);
        match self.end {
            RangeEnd::Length(length) => table.with("length", length).to_toml(),
            RangeEnd::To(end) => table.with("to", end).to_toml(),
        }
    }
}
