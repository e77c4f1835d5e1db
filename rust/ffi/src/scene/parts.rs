//! The splines, the presets and the ground of a scene.

use std::ffi::c_char;

use glam::DVec2;
use splinelay_core::limits::{MAX_NAMED, MAX_OVERRIDES, MAX_POINTS};
use splinelay_core::{Attachment, Result};
use splinelay_formats::preset::Owner;
use splinelay_formats::scene_file::{GroundSource, Placement, SplineEntry};

use crate::boundary::*;
use crate::math::SplinelayVec3;
use crate::point::SplinelayPoint;
use crate::preset::extras::SplinelayPresetExtra;
use crate::preset::{MAX_NAMES, SplinelayPreset};
use crate::style::*;

/// A style that splines of a scene share.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayScenePreset {
    pub size: u32,
    pub reserved: u32,
    /// A name that no other preset of the scene has. In a scene that was read, it comes from the name of the preset's
    /// file. If splines change that file's settings, the changed preset is named after the first spline that uses it.
    pub name: *const c_char,
    /// The whole style, with the names of its own assets. Items that are turned off are listed, with the extra
    /// "enabled".
    pub preset: *const SplinelayPreset,
}
growable!(SplinelayScenePreset, preset);

/// Holds an end of a scene's spline on another of its splines. See SplinelayAttachment.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneAttachment {
    pub size: u32,
    /// The other spline's place in the scene's list.
    pub spline_index: u32,
    /// The place on the other spline.
    pub at: SplinelayStation,
    /// Where the end lies in the other spline's frame there. It is in centimetres and our axes, as in a style.
    pub offset: SplinelayVec3,
}
growable!(SplinelaySceneAttachment, offset);

/// One spline of a scene.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneSpline {
    pub size: u32,
    /// Whether the spline has a style. Without one it makes nothing, but can still be a hole or hold other splines' ends.
    pub has_preset: u32,
    /// The place of its style in the scene's `presets`.
    pub preset_index: u32,
    pub reserved: u32,
    /// The number of `points`.
    pub point_count: u32,
    /// The bytes from one of `points` to the next.
    pub point_stride: u32,
    /// The number of `zones`.
    pub zone_count: u32,
    /// The bytes from one of `zones` to the next.
    pub zone_stride: u32,
    /// The number of `channels`.
    pub channel_count: u32,
    /// The bytes from one of `channels` to the next.
    pub channel_stride: u32,
    /// The number of `overrides`.
    pub override_count: u32,
    /// The bytes from one of `overrides` to the next.
    pub override_stride: u32,
    /// The number of `extras`.
    pub extra_count: u32,
    /// The bytes from one of `extras` to the next.
    pub extra_stride: u32,
    /// The spline's name, which may be empty. See splinelay_spline_set_name.
    pub name: *const c_char,
    /// Its settings and its transform. The mode and the priority here win over the preset's. Null gives the defaults.
    pub settings: *const SplinelaySplineSettings,
    /// Its points. In a scene that was read, the spline's own steps have already run on them, and each point has its
    /// id.
    pub points: *const SplinelayPoint,
    /// Its own zones. Each replaces the preset's of the same name.
    pub zones: *const SplinelayZone,
    /// Its own channels. Each replaces the preset's of the same name.
    pub channels: *const SplinelayChannel,
    /// Its changes to single pieces. Their meshes and materials are among the scene's `assets`.
    pub overrides: *const SplinelayOverride,
    /// Where its start is held. Null leaves it free.
    pub start_on: *const SplinelaySceneAttachment,
    /// Where its end is held. Null leaves it free.
    pub end_on: *const SplinelaySceneAttachment,
    /// The settings that only one engine has, each with the key "engine.NAME.KEY".
    pub extras: *const SplinelayPresetExtra,
    pub reserved_word: usize,
}
growable!(SplinelaySceneSpline, reserved_word);

/// What a scene says of its ground, in centimetres and our axes. The host reads the file, which is a mesh or a heightmap.
/// A heightmap's columns run along our +X, and its rows along our +Y.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelaySceneGround {
    pub size: u32,
    /// Whether the ground is drawn. Default on.
    pub visible: u32,
    /// The number of samples in each row of a raw heightmap. Default 0, which takes the file for a square.
    pub columns: u32,
    /// The number of rows of a raw heightmap.
    pub rows: u32,
    /// Whether `height_range` is given.
    pub has_height_range: u32,
    pub reserved: u32,
    /// Where in the world the mesh's origin, or the heightmap's first corner, is.
    pub origin: SplinelayVec3,
    /// The mesh's scale. Default 1.
    pub scale: SplinelayVec3,
    /// The length along X and along Y from a heightmap's first sample to its last.
    pub extent: [f64; 2],
    /// The heights of a heightmap's black and of its white, above `origin`.
    pub height_range: [f64; 2],
    /// A sample's height is its value times this length, whatever `height_range` says. Default 0, which is none.
    /// With neither of the two, samples are metres.
    pub sample_unit: f64,
    /// A heightmap's cells are divided evenly until they are no larger than this, before splines shape it. Default 0,
    /// which leaves them whole.
    pub cell_size: f64,
    /// The lengths of one repeat of a heightmap's texture. Default 0, which takes `extent`.
    pub uv_size: [f64; 2],
    /// The path of a mesh file, from the scene's folder. Give either this or `heightmap`.
    pub file: *const c_char,
    /// The glTF node, or the OBJ object or group, to take from `file`. Default none, which takes the whole file.
    pub node: *const c_char,
    /// The path of a heightmap, from the scene's folder.
    pub heightmap: *const c_char,
    /// The scene file's word for the type and the byte order of a raw heightmap's samples. Empty is the default.
    pub sample_type: *const c_char,
    /// The name of a heightmap's material.
    pub material: *const c_char,
    pub reserved_word: usize,
}
growable!(SplinelaySceneGround, reserved_word);

impl Mirror for SplinelaySceneAttachment {
    type Core = Attachment;

    unsafe fn to_core(self) -> Result<Attachment> {
        Ok(Attachment {
            spline: self.spline_index.into(),
            at: read_station("at", self.at)?,
            offset: self.offset.into(),
        })
    }

    fn from_core(core: &Attachment, _: &mut Arena) -> Self {
        Self { spline_index: core.spline as u32, at: core.at.into(), offset: core.offset.into(), ..sized() }
    }
}

impl SplinelaySceneSpline {
    /// Its placement stays in the host's axes and units.
    pub(super) unsafe fn to_core(self) -> Result<SplineEntry> {
        // SAFETY: the crate's contract.
        unsafe {
            let attachment = |field, end| read_optional(field, end, |it: SplinelaySceneAttachment| it.to_core());
            let placement = Placement {
                name: text(self.name),
                settings: read_or_default("settings", self.settings, |settings| settings.to_core())?,
                points: read_structs("points", self.points, self.point_count, self.point_stride, MAX_POINTS)?,
                attachments: [attachment("start_on", self.start_on)?, attachment("end_on", self.end_on)?],
            };
            let (overrides, count, stride) = (self.overrides, self.override_count, self.override_stride);
            let extras = read_structs("extras", self.extras, self.extra_count, self.extra_stride, MAX_NAMES)?;
            Ok(SplineEntry {
                placement,
                preset: (self.has_preset != 0).then_some(self.preset_index as usize),
                zones: read_structs("zones", self.zones, self.zone_count, self.zone_stride, MAX_NAMED)?,
                channels: read_structs("channels", self.channels, self.channel_count, self.channel_stride, MAX_NAMED)?,
                overrides: read_structs("overrides", overrides, count, stride, MAX_OVERRIDES)?,
                engine: extras.into_iter().map(|(_, key, value)| (key, value)).collect(),
            })
        }
    }

    /// `placement` is the entry's, in the host's axes and units.
    pub(super) fn from_core(core: &SplineEntry, placement: &Placement, arena: &mut Arena) -> Self {
        let mut made = Self {
            has_preset: core.preset.is_some().into(),
            preset_index: core.preset.unwrap_or_default() as u32,
            name: arena.text(&placement.name),
            settings: arena.optional(Some(&placement.settings)),
            start_on: arena.optional(placement.attachments[0].as_ref()),
            end_on: arena.optional(placement.attachments[1].as_ref()),
            ..sized()
        };
        (made.points, made.point_count, made.point_stride) = arena.structs(&placement.points);
        (made.zones, made.zone_count, made.zone_stride) = arena.structs(&core.zones);
        (made.channels, made.channel_count, made.channel_stride) = arena.structs(&core.channels);
        (made.overrides, made.override_count, made.override_stride) = arena.structs(&core.overrides);
        let extras: Vec<_> = core.engine.clone().into_iter().map(|(key, value)| (Owner::Preset, key, value)).collect();
        (made.extras, made.extra_count, made.extra_stride) = arena.structs(&extras);
        made
    }
}

impl Mirror for SplinelaySceneGround {
    type Core = GroundSource;

    unsafe fn to_core(self) -> Result<GroundSource> {
        let texts = [self.file, self.node, self.heightmap, self.sample_type, self.material];
        // SAFETY: the crate's contract.
        let [file, node, heightmap, sample_type, material] = texts.map(|at| unsafe { text(at) });
        let pair = |lengths: [f64; 2]| Some(DVec2::from(lengths)).filter(|lengths| *lengths != DVec2::ZERO);
        Ok(GroundSource {
            file,
            node,
            scale: self.scale.into(),
            heightmap,
            size: pair(self.extent),
            height_range: (self.has_height_range != 0).then_some(self.height_range),
            samples: Some([self.columns, self.rows]).filter(|counts| *counts != [0; 2]),
            sample_type,
            sample_unit: Some(self.sample_unit).filter(|unit| *unit != 0.0),
            cell_size: Some(self.cell_size).filter(|size| *size != 0.0),
            material,
            uv_size: pair(self.uv_size),
            origin: self.origin.into(),
            is_visible: self.visible != 0,
        })
    }

    fn from_core(core: &GroundSource, arena: &mut Arena) -> Self {
        let [columns, rows] = core.samples.unwrap_or_default();
        Self {
            visible: core.is_visible.into(),
            columns,
            rows,
            has_height_range: core.height_range.is_some().into(),
            origin: core.origin.into(),
            scale: core.scale.into(),
            extent: core.size.unwrap_or_default().into(),
            height_range: core.height_range.unwrap_or_default(),
            sample_unit: core.sample_unit.unwrap_or_default(),
            cell_size: core.cell_size.unwrap_or_default(),
            uv_size: core.uv_size.unwrap_or_default().into(),
            file: arena.text(&core.file),
            node: arena.text(&core.node),
            heightmap: arena.text(&core.heightmap),
            sample_type: arena.text(&core.sample_type),
            material: arena.text(&core.material),
            ..sized()
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_preset_init(preset: *mut SplinelayScenePreset, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(preset, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_attachment_init(attachment: *mut SplinelaySceneAttachment, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(attachment, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_spline_init(spline: *mut SplinelaySceneSpline, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(spline, size, blank()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_scene_ground_init(ground: *mut SplinelaySceneGround, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, SplinelaySceneGround { visible: 1, scale: glam::DVec3::ONE.into(), ..blank() }) }
}
