//! The bridge's one object.

use std::path::Path;
use std::ptr::null_mut;

use splinelay_core::settings::Choice;
use splinelay_core::{Group, Layout, PieceKind, SegmentEnd, Source, Transform};
use splinelay_formats::export::{Export, Instances, Totals};
use splinelay_formats::scene::{self, Bent, Label, Placed, SceneOptions, SceneSpline};
use splinelay_formats::scene::{bent, placed_in_order, response_name};
use splinelay_formats::{IncludeFolders, Inputs, report};

use super::{Outcome, shared, shielded};
use crate::threads::Threads;
use crate::world::SPLINELAY_THREADS_ALL;

pub struct Scene {
    scene: scene::Scene,
    inputs: Inputs,
    threads: Threads,
}

pub fn open_scene(path: &str, options: &shared::Options) -> Result<Box<Scene>, String> {
    open_scene_with_roots(path, options, &[])
}

pub fn open_scene_with_roots(path: &str, options: &shared::Options, roots: &[String]) -> Result<Box<Scene>, String> {
    shielded(|| {
        let thread_count = if options.thread_count == 0 { SPLINELAY_THREADS_ALL } else { options.thread_count };
        let threads = Threads::new(None, null_mut(), thread_count)?;
        let roots = roots.iter().map(Into::into).collect();
        let mut inputs = Inputs::new(IncludeFolders { roots, mounts: Vec::new() });
        let mut scene_options = SceneOptions::default();
        if options.memory_budget != 0 {
            scene_options.memory_budget = options.memory_budget;
        }
        let scene = scene::Scene::open(
            Path::new(path),
            &scene_options,
            &mut inputs,
            &threads.executor(c"splinelay_scene", None),
        )?;
        Ok(Box::new(Scene { scene, inputs, threads }))
    })
}

impl From<Transform> for shared::Transform {
    fn from(Transform { position, rotation, scale }: Transform) -> Self {
        Self { position: position.into(), rotation: rotation.to_array(), scale: scale.into() }
    }
}

impl From<Label<'_>> for shared::PieceKey {
    fn from(Label { section, role, ordinal, .. }: Label) -> Self {
        Self { section, role: role.word().to_owned(), ordinal }
    }
}

impl From<Placed<'_>> for shared::Instance {
    fn from(Placed { label, distance, transform, seed }: Placed) -> Self {
        let (index, custom_data, seed) = (label.index, label.custom_data.to_vec(), seed.unwrap_or_default());
        Self { index, distance, transform: transform.into(), key: label.into(), custom_data, seed }
    }
}

impl From<Bent<'_>> for shared::Segment {
    fn from(Bent { label, segment }: Bent) -> Self {
        let [start, end] =
            [segment.start, segment.end].map(|SegmentEnd { position, distance, tangent, roll, scale }| {
                shared::SegmentEnd { distance, position, tangent, roll, scale }
            });
        let (index, custom_data, needs_baking) = (label.index, label.custom_data.to_vec(), segment.needs_baking != 0);
        Self { index, start, end, up: segment.up, needs_baking, key: label.into(), custom_data }
    }
}

impl Scene {
    pub fn splines(&self) -> Result<Vec<shared::Spline>, String> {
        let convert = |spline: &SceneSpline| shared::Spline {
            name: spline.name.clone(),
            length: spline.layout.length(),
            transform: spline.transform.into(),
            groups: spline.layout.groups().map(|group| self.group(spline, &group)).collect(),
        };
        shielded(|| Ok(self.scene.splines.iter().map(convert).collect()))
    }

    fn group(&self, spline: &SceneSpline, group: &Group) -> shared::Group {
        let (layer, finish) = (group.source.index(), &group.finish);
        let kind = match group.kind {
            PieceKind::Instance => shared::PieceKind::Instance,
            PieceKind::Segment => shared::PieceKind::Segment,
            PieceKind::Actor => shared::PieceKind::Actor,
        };
        let profile = self.scene.collision_profile(group.mesh, finish);
        shared::Group {
            kind,
            layer,
            layer_name: spline.name_of(group.source).to_owned(),
            asset: self.scene.asset_name(group).to_owned(),
            materials: group.materials.iter().map(|&handle| self.scene.assets.material(handle).name.clone()).collect(),
            collision: finish.collision.word().to_owned(),
            response: response_name(finish.response).to_owned(),
            collision_profile: profile.unwrap_or_default().to_owned(),
            receive_decals: finish.receive_decals,
            cast_shadows: finish.cast_shadows,
            cull_distance: finish.cull_distance.unwrap_or_default(),
            user_handle: finish.user_handle,
            mirrored: group.mirrored,
            piece_count: group.piece_count,
            is_fill: matches!(group.source, Source::Fill(_)),
        }
    }

    /// The layout of a spline that has this group.
    fn layout(&self, spline: usize, group: usize) -> Outcome<&Layout> {
        let beyond =
            |what: &str, index: usize, count: usize| format!("{what}: expected less than {count}, found {index}");
        let splines = &self.scene.splines;
        let layout = &splines.get(spline).ok_or_else(|| beyond("spline", spline, splines.len()))?.layout;
        layout.group(group).ok_or_else(|| beyond("group", group, layout.groups().len()))?;
        Ok(layout)
    }

    pub fn instances(&self, spline: usize, group: usize) -> Result<Vec<shared::Instance>, String> {
        shielded(|| Ok(placed_in_order(self.layout(spline, group)?, group).map(Placed::into).collect()))
    }

    pub fn segments(&self, spline: usize, group: usize) -> Result<Vec<shared::Segment>, String> {
        shielded(|| {
            let layout = self.layout(spline, group)?;
            Ok(layout.runs(group).flat_map(|run| bent(layout, run)).map(Bent::into).collect())
        })
    }

    pub fn warnings(&self) -> Result<Vec<shared::Warning>, String> {
        let convert = |warning: &scene::Warning| {
            let sources = match warning.source {
                Source::Layer(layer) => [Some(layer), None, None],
                Source::ActorRow(row) => [None, Some(row), None],
                Source::Loft(loft) => [None, None, Some(loft)],
                _ => [None; 3],
            };
            let index = |index: Option<usize>| index.map_or(-1, |index| index as i32);
            let (spline, [layer, row, loft]) = (index(warning.spline), sources.map(index));
            let (code, message) = (warning.code.to_owned(), warning.diagnostic.to_string());
            shared::Warning { code, message, spline, layer, row, loft }
        };
        shielded(|| Ok(self.scene.warnings.iter().map(convert).collect()))
    }

    pub fn report(&self) -> Result<String, String> {
        shielded(|| {
            let mut text = Vec::new();
            report::write(&self.scene, &mut text)?;
            Ok(String::from_utf8(text)?)
        })
    }

    pub fn export_glb(&self, path: &str, options: &shared::ExportOptions) -> Result<shared::ExportSummary, String> {
        shielded(|| {
            self.inputs.protect(Path::new(path))?;
            let executor = self.threads.executor(c"splinelay_scene", None);
            let export =
                Export::plan(&self.scene, Instances::from_flags(options.merge, options.instancing), &executor)?;
            let bytes = export.write(Path::new(path), &mut |_| {})?.commit()?;
            let Totals { pieces, groups, actors, triangles, .. } = export.totals();
            Ok(shared::ExportSummary { pieces, groups, actors, triangles, bytes })
        })
    }
}
