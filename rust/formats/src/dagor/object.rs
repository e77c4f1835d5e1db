//! `object{}`. Its +X runs along the path, +Y is up and +Z is to the left, so (x, y, z) is our (x, -z, y).

use glam::{DQuat, DVec3, EulerRot};
use splinelay_core::settings::{Interval, Piece, Random, RandomOffset, Role, Rotation};

use super::Object;
use super::keys::{ANY_LENGTH, EXTENT, FACTOR, Keys, centimetres, interval, tidy};
use crate::diagnostic::Result;

const GROUND_FITTING: [&str; 7] =
    ["placement", "mpUseBbox", "mpInwardBoxOfs", "mpUseBboxMinY", "mpPoint1", "mpPoint2", "mpPoint3"];

/// Also gives what the object adds to its mesh's length, if it is tight and has no `width`.
pub(super) fn read(keys: &Keys, is_tight: bool) -> Result<Option<(Object, Option<f64>)>> {
    let Some(mesh) = keys.name("name")? else {
        keys.ignore_block("it has no name:t, and Dagor skips it too");
        return Ok(None);
    };
    keys.ignore(&GROUND_FITTING, "the generator's `orientation` alone fits pieces to the ground");
    let (mut piece, mut random) = (Piece::default(), Random::default());
    if keys.flag("integral_end_entity", false) {
        piece.role = Role::Filler;
    }
    piece.weight = keys.real("weight", EXTENT)?.unwrap_or(1.0);
    piece.tag = keys.name("genTag")?.and_then(|tag| tag.chars().next());
    let mut added_length = None;
    if is_tight {
        piece.length = keys.length("width", ANY_LENGTH)?.filter(|&width| width > 0.0);
        keys.ignore(&["widthMul"], "give the object's `width` instead");
        added_length = Some(keys.length("widthAdd", ANY_LENGTH)?.unwrap_or(0.0)).filter(|_| piece.length.is_none());
    } else {
        keys.ignore(&["width", "widthMul", "widthAdd"], "as in Dagor, only a tight fence has a use for it");
    }

    rotation(keys, &mut piece, &mut random)?;
    scale(keys, &mut piece, &mut random)?;
    offset(keys, &mut piece, &mut random)?;
    piece.random = Some(random).filter(|random| *random != Random::default());
    Ok(Some((Object { piece, mesh: mesh.to_owned(), origin: keys.origin("name") }, added_length)))
}

/// `offset_y` runs along the object's own up, after its turn and its scale.
fn offset(keys: &Keys, piece: &mut Piece, random: &mut Random) -> Result<()> {
    let up = piece.rotation.to_quat() * DVec3::Z * piece.scale.z.signum();
    let mut spreads = DVec3::ZERO;
    for (key, direction) in [("offset_x", DVec3::X), ("offset_z", DVec3::NEG_Y), ("offset_y", up)] {
        let [mean, spread] = keys.reals(key, [0.0; 2], ANY_LENGTH)?;
        piece.offset += direction * mean;
        spreads += (direction * spread).abs();
    }
    let leans_at_random = [random.rotation.pitch, random.rotation.roll].iter().any(|angle| angle.from != angle.to);
    if leans_at_random && keys.has("offset_y") {
        keys.warn("offset_y", "follows the mean of the object's turns, and not their random part");
    }
    piece.offset = piece.offset.map(centimetres);
    let RandomOffset { x, y, z } = &mut random.offset;
    [*x, *y, *z] = spreads.to_array().map(|spread| interval([0.0, centimetres(spread)]));
    Ok(())
}

/// Dagor turns about the up axis first, and we turn about it last. So the means are converted as one rotation, and each
/// spread goes to the angle of ours that turns about the nearest axis there.
fn rotation(keys: &Keys, piece: &mut Piece, random: &mut Random) -> Result<()> {
    /// Below this many degrees, the order of two turns hardly matters.
    const SMALL: f64 = 10.0;
    let (mut turn, mut spreads) = (DQuat::IDENTITY, Vec::new());
    for (key, axis) in [("rot_z", DVec3::Y), ("rot_x", DVec3::NEG_X), ("rot_y", DVec3::NEG_Z)] {
        let [mean, spread] = keys.reals(key, [0.0; 2], -1e5..=1e5)?;
        spreads.extend((spread != 0.0).then_some((key, turn * axis, spread.abs())));
        turn *= DQuat::from_axis_angle(axis, mean.to_radians());
    }
    let (yaw, down, left) = turn.to_euler(EulerRot::ZYX);
    let [yaw, pitch, roll] = [yaw, -down, -left].map(|angle| tidy(angle.to_degrees()));
    piece.rotation = Rotation { roll, pitch, yaw };

    let axes = [DVec3::Z, DQuat::from_rotation_z(yaw.to_radians()) * DVec3::Y, turn * DVec3::X];
    let mut ours = [0.0; 3];
    for &(key, axis, spread) in &spreads {
        let alignments = DVec3::from(axes.map(|own| own.dot(axis).abs()));
        ours[alignments.max_position()] += spread;
        if alignments.max_element() < 0.99 || (spreads.len() > 1 && spread > SMALL) {
            keys.warn(key, "the random turns are taken in another order than Dagor's, so pieces may lean another way");
        }
    }
    [random.rotation.yaw, random.rotation.pitch, random.rotation.roll] = ours.map(|spread| interval([0.0, spread]));
    Ok(())
}

fn scale(keys: &Keys, piece: &mut Piece, random: &mut Random) -> Result<()> {
    let [mean, spread] = keys.reals("scale", [1.0, 0.0], FACTOR)?;
    let [factor, more_spread] = keys.reals("xzScale", [1.0, 0.0], FACTOR)?;
    if factor <= 0.0 {
        return Err(keys.error("xzScale", format!("expected a mean above 0, found {factor}")));
    }
    let whole = [mean * factor, spread * factor + more_spread];
    let height = keys.reals("yScale", [1.0, 0.0], FACTOR)?.map(|number| number / factor);
    // A value with no spread is not random.
    let split =
        |[mean, spread]: [f64; 2]| if spread == 0.0 { (mean, Interval::ONE) } else { (1.0, interval([mean, spread])) };
    let (mut across, up);
    (across, random.scale.uniform) = split(whole);
    (up, random.scale.z) = split(height);
    if piece.role == Role::Filler {
        let Interval { from, to } = interval(whole);
        (piece.stretch, across, random.scale.uniform) = (Interval::new(from.max(0.0), to.max(0.0)), 1.0, Interval::ONE);
    }
    piece.scale = DVec3::new(across, across, across * up).map(tidy);
    Ok(())
}
