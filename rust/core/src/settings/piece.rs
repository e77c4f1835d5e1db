use std::sync::Arc;

use glam::DVec3;

use super::{Interval, Random, Rotation, check};
use crate::limits::{MAX_COORDINATE, MAX_SCALE, MIN_STEP};
use crate::{Error, Mesh, Result};

/// What a piece is for. It is part of the piece's key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Ordinary,
    /// Rigid, at the start of the spline or of a zone's interval.
    First,
    Last,
    /// Rigid, at each restart.
    Corner,
    /// Stretched over what `drop` or `chord` leaves at a section's end.
    Filler,
}

/// Which way a corner piece faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Bisect,
    Arriving,
    Leaving,
}

/// One of a layer's meshes. Among those with one role and tag, the pick is random, by weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// `None` is a deliberate blank.
    pub mesh: Option<Arc<Mesh>>,
    pub role: Role,
    /// What the layer's `sequence` calls it.
    pub tag: Option<char>,
    pub weight: f64,
    /// In the place of the layer's.
    pub length: Option<f64>,
    /// A filler's least and greatest stretch.
    pub stretch: Interval,
    /// First, last and corner: the other pieces keep clear of it.
    pub takes_room: bool,
    pub facing: Facing,
    /// These add to the layer's, and the scale multiplies it.
    pub offset: DVec3,
    pub rotation: Rotation,
    pub scale: DVec3,
    /// In the place of the layer's.
    pub random: Option<Random>,
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            mesh: None,
            role: Role::default(),
            tag: None,
            weight: 1.0,
            length: None,
            stretch: Interval::new(0.5, 1.5),
            takes_room: false,
            facing: Facing::default(),
            offset: DVec3::ZERO,
            rotation: Rotation::default(),
            scale: DVec3::ONE,
            random: None,
        }
    }
}

impl Piece {
    pub(crate) fn check(&self) -> Result<()> {
        check::extent("weight", self.weight)?;
        self.length.map_or(Ok(()), |length| check::between("length", length, MIN_STEP, MAX_COORDINATE))?;
        check::between("stretch", self.stretch.from, 0.0, MAX_SCALE)?;
        check::between("stretch", self.stretch.to, self.stretch.from, MAX_SCALE)?;
        check::position("offset", self.offset)?;
        self.rotation.check()?;
        check::scale("scale", self.scale)?;
        self.random.map_or(Ok(()), |random| random.check()).map_err(|error| error.within("random"))
    }

    /// Refuses a pick that has nothing to pick from. `has_plain` says that the layer's own mesh is a piece too.
    pub(super) fn check_picks(pieces: &[Self], sequence: &str, has_plain: bool) -> Result<()> {
        let weightless = |is_member: &dyn Fn(&Self) -> bool| {
            let mut members = pieces.iter().filter(|piece| is_member(piece)).peekable();
            members.peek().is_some() && members.all(|piece| piece.weight == 0.0)
        };
        let no_weight = |what: &str| Error::invalid("pieces", format!("the weights of the {what} are all zero"));
        for tag in sequence.chars() {
            let has_tag = |piece: &Self| piece.role == Role::Ordinary && piece.tag == Some(tag);
            if !pieces.iter().any(has_tag) {
                return Err(Error::invalid("sequence", format!("no piece has the tag {tag:?}")));
            }
            if weightless(&has_tag) {
                return Err(no_weight(&format!("pieces tagged {tag:?}")));
            }
        }
        if sequence.is_empty() && !has_plain && weightless(&|piece| piece.role == Role::Ordinary) {
            return Err(no_weight("pieces"));
        }
        let caps = [(Role::First, "first pieces"), (Role::Last, "last pieces"), (Role::Corner, "corner pieces")];
        let weightless_cap = caps.into_iter().find(|&(role, _)| weightless(&|piece| piece.role == role));
        weightless_cap.map_or(Ok(()), |(_, what)| Err(no_weight(what)))
    }
}
