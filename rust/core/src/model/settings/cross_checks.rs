//! The checks that concern several settings at once. The generated checks of single settings come before them.

use super::{Drive, DriveTarget, Layer, Loft, Piece, Road, Role, SplineSettings, check};
use crate::base::limits::{
    MAX_COORDINATE, MAX_PIECE_KINDS, MAX_PROFILE_POINTS, MAX_ROAD_WIDTH, MAX_SCALE, MIN_ROAD_WIDTH,
};
use crate::{Error, Quoted, Result, Space};

impl Piece {
    pub(super) fn check_across(&self) -> Result<()> {
        check::between("stretch", self.stretch.to, self.stretch.from, MAX_SCALE)
    }
}

impl Layer {
    pub(super) fn check_across(&self) -> Result<()> {
        check::count("sequence", self.sequence.chars().count(), MAX_PIECE_KINDS)?;
        self.check_picks().map_err(|mut error| {
            if !self.name.is_empty() {
                error.message += &format!(" in layer {}", Quoted(&self.name));
            }
            error
        })
    }

    /// Refuses a pick that has nothing to pick from.
    fn check_picks(&self) -> Result<()> {
        let weightless = |is_member: &dyn Fn(&Piece) -> bool| {
            let mut members = self.pieces.iter().filter(|piece| is_member(piece)).peekable();
            members.peek().is_some() && members.all(|piece| piece.weight == 0.0)
        };
        let no_weight = |what: &str| Error::invalid("pieces", format!("the weights of the {what} are all zero"));
        for tag in self.sequence.chars() {
            let has_tag = |piece: &Piece| piece.role == Role::Ordinary && piece.tag == Some(tag);
            if !self.pieces.iter().any(has_tag) {
                return Err(Error::invalid("sequence", format!("no piece has the tag {tag:?}")));
            }
            if weightless(&has_tag) {
                return Err(no_weight(&format!("pieces tagged {tag:?}")));
            }
        }
        if self.sequence.is_empty() && self.mesh.is_none() && weightless(&|piece| piece.role == Role::Ordinary) {
            return Err(no_weight("pieces"));
        }
        let caps = [(Role::First, "first pieces"), (Role::Last, "last pieces"), (Role::Corner, "corner pieces")];
        let weightless_cap = caps.into_iter().find(|&(role, _)| weightless(&|piece| piece.role == role));
        weightless_cap.map_or(Ok(()), |(_, what)| Err(no_weight(what)))
    }
}

fn check_profile_drives(drives: &[Drive]) -> Result<()> {
    match drives.iter().position(|drive| matches!(drive.target, DriveTarget::OffsetX | DriveTarget::ScaleX)) {
        Some(index) => Err(Error::invalid(format!("drives[{index}].target"), "a profile has only Y and Z")),
        None => Ok(()),
    }
}

impl Loft {
    pub(super) fn check_across(&self) -> Result<()> {
        self.check_profile()?;
        check_profile_drives(&self.drives)?;
        if self.normal_direction.length() < 1e-12 {
            return Err(Error::invalid("normal_direction", "expected a direction, found a vector of no length"));
        }
        Ok(())
    }

    fn check_profile(&self) -> Result<()> {
        let mut names = self.groups.iter().map(|group| &group.name).enumerate();
        if let Some((index, name)) = names.find(|(index, name)| self.slot_of(name) != Some(index + 1)) {
            return Err(Error::invalid(format!("groups[{index}].name"), format!("another is named {}", Quoted(name))));
        }
        check::list("profile", &self.profile, MAX_PROFILE_POINTS, |point| {
            for (field, name) in [("group", Some(&point.group)), ("edge_group", point.edge_group.as_ref())] {
                if let Some(name) = name.filter(|name| self.slot_of(name).is_none()) {
                    return Err(Error::invalid(field, format!("the loft has no group named {}", Quoted(name))));
                }
            }
            check_profile_drives(&point.drives)
        })?;
        let (count, least) = (self.profile.len(), 2 + usize::from(self.closed));
        if (1..least).contains(&count) {
            return Err(Error::invalid("profile", format!("expected at least {least} points, found {count}")));
        }
        let most = MAX_PROFILE_POINTS / count.max(1);
        self.subdivisions.map_or(Ok(()), |parts| check::between("subdivisions", parts.into(), 1.0, most as f64))
    }
}

impl Road {
    pub(super) fn check_across(&self) -> Result<()> {
        for (field, drives) in [("left_drives", &self.left_drives), ("right_drives", &self.right_drives)] {
            if let Some(index) =
                drives.iter().position(|drive| !matches!(drive.target, DriveTarget::OffsetY | DriveTarget::ScaleY))
            {
                return Err(Error::invalid(format!("{field}[{index}].target"), "an edge has only Y"));
            }
        }
        self.left.zip(self.right).map_or(Ok(()), |(left, right)| Self::check_width("right", right - left))
    }

    /// Refuses a carriageway that is too narrow or too wide to be one.
    pub(crate) fn check_width(field: &str, width: f64) -> Result<()> {
        let advice = match width {
            MIN_ROAD_WIDTH..=MAX_ROAD_WIDTH => return Ok(()),
            ..MIN_ROAD_WIDTH => format!("put `right` at least {MIN_ROAD_WIDTH} cm to the right of `left`"),
            _ => format!("the limit is {MAX_ROAD_WIDTH} cm"),
        };
        Err(Error::invalid(field, format!("the road is {width:.0} cm wide; {advice}")))
    }
}

impl SplineSettings {
    /// Checks all, with the transform's position in the host's units.
    pub(crate) fn check_in(&self, space: &Space) -> Result<()> {
        self.check()?;
        check::vector("transform.position", self.transform.position, space.length_to_host(MAX_COORDINATE))
    }

    pub(super) fn check_across(&self) -> Result<()> {
        for part in self.distance_scale.abs().to_array() {
            check::between("distance_scale", part, 1.0 / MAX_SCALE, MAX_SCALE)?;
        }
        check::scale("transform.scale", self.transform.scale)?;
        if !(0.99..=1.01).contains(&self.transform.rotation.length()) {
            return Err(Error::invalid("transform.rotation", "expected a unit quaternion"));
        }
        Ok(())
    }
}
