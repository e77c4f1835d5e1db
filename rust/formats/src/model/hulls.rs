//! The names by which Torque, Unreal and Godot mark a node or an object as a hull.

use glam::Vec3;
use splinelay_core::HullDef;

/// Each is followed by the level's number, with whether that is a sight level.
const TORQUE: [(&str, bool); 4] = [("collision-", false), ("col-", false), ("los-", true), ("loscol-", true)];
const UNREAL: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];
/// With whether the mesh is drawn too.
const GODOT: [(&str, bool); 4] = [("-colonly", false), ("-convcolonly", false), ("-col", true), ("-convcol", true)];

/// What a name says of its meshes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marking<'a> {
    level: u32,
    is_sight: bool,
    pub is_drawn: bool,
    /// It also holds for all below it, whatever their names.
    pub is_inherited: bool,
    /// The name without its prefix or suffix.
    pub stem: &'a str,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Marking<'a> {
    pub(super) fn of(name: &'a str) -> Option<Self> {
        // Blender adds `.001` to a name that it already has.
        let name = name.rsplit_once('.').filter(|(_, copy)| is_number(copy)).map_or(name, |(name, _)| name);
        let lower = name.to_ascii_lowercase();
        let plain = Self { level: 1, is_sight: false, is_drawn: false, is_inherited: false, stem: "" };
        let torque = |&(prefix, is_sight): &(&str, bool)| {
            let level = lower.strip_prefix(prefix).filter(|number| is_number(number))?.parse().unwrap_or(u32::MAX);
            Some(Self { level, is_sight, is_inherited: true, ..plain })
        };
        let unreal = |prefix: &&str| lower.starts_with(prefix).then(|| Self { stem: &name[prefix.len()..], ..plain });
        let godot = |&(suffix, is_drawn): &(&str, bool)| {
            lower.strip_suffix(suffix).map(|stem| Self { is_drawn, stem: &name[..stem.len()], ..plain })
        };
        TORQUE
            .iter()
            .find_map(torque)
            .or_else(|| UNREAL.iter().find_map(unreal))
            .or_else(|| GODOT.iter().find_map(godot))
    }

    /// Whether it is a hull of the node `wanted`, as `UCX_rock_01` and `rock-colonly` are of `rock`.
    pub(super) fn belongs_to(&self, wanted: &str) -> bool {
        let numbered = self.stem.rsplit_once('_').filter(|(_, number)| !self.is_drawn && is_number(number));
        !self.is_inherited && (self.stem == wanted || numbered.is_some_and(|(stem, _)| stem == wanted))
    }

    pub(super) fn empty_hull(&self, name: &str) -> HullDef {
        HullDef { name: name.to_owned(), level: self.level, is_sight: self.is_sight, ..HullDef::default() }
    }
}

/// Adds corners in the file's space, and triangles that index them.
pub(super) fn extend(hull: &mut HullDef, corners: &[Vec3], indices: impl IntoIterator<Item = u32>) {
    let first = hull.positions.len() as u32;
    hull.positions.extend(corners.iter().map(|at| [at.x * 100.0, at.z * 100.0, at.y * 100.0]));
    hull.indices.extend(indices.into_iter().map(|index| first + index));
}
