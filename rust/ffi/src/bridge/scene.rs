//! The bridge's one object.

use std::path::Path;
use std::ptr::null_mut;

use splinelay_core::{Group, PieceKind, Run, SegmentEnd, Transform};
use splinelay_formats::export::{Export, Totals};
use splinelay_formats::scene::{self, Placed, SceneOptions, SceneSpline, collision_name, placed, response_name};
use splinelay_formats::{Inputs, report};

use super::{Outcome, shared, shielded};
use crate::threads::Threads;
use crate::world::SPLINELAY_THREADS_ALL;

pub struct Scene {
    scene: scene::Scene,
    inputs: Inputs,
    threads: Threads,
}

pub fn open_scene(path: &str, options: &shared::Options) -> Result<Box<Scene>, String> {
    shielded(|| {
        let thread_count = if options.thread_count == 0 { SPLINELAY_THREADS_ALL } else { options.thread_count };
        let threads = Threads::new(None, null_mut(), thread_count)?;
        let (mut scene_options, mut inputs) = (SceneOptions::default(), Inputs::default());
        if options.memory_budget != 0 {
            scene_options.memory_budget = options.memory_budget;
        }
        let scene = scene::Scene::open(Path::new(path), &scene_options, &mut inputs, &threads.executor(None))?;
        Ok(Box::new(Scene { scene, inputs, threads }))
    })
}

impl From<Transform> for shared::Transform {
    fn from(Transform { position, rotation, scale }: Transform) -> Self {
        Self { position: position.into(), rotation: rotation.to_array(), scale: scale.into() }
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
        let (layer, finish) = (group.layer_index, &group.finish);
        let (kind, layer_name) = match group.kind {
            PieceKind::Instance => (shared::PieceKind::Instance, &spline.layers[layer].name),
            PieceKind::Segment => (shared::PieceKind::Segment, &spline.layers[layer].name),
            PieceKind::Actor => (shared::PieceKind::Actor, &spline.actors[layer].name),
        };
        let profile = group.mesh.and_then(|_| self.scene.collision_profile(spline, layer, finish));
        shared::Group {
            kind,
            layer,
            layer_name: layer_name.clone(),
            asset: self.scene.asset_name(group).to_owned(),
            materials: group.materials.iter().map(|&handle| self.scene.assets.material(handle).name.clone()).collect(),
            collision: collision_name(finish.collision).to_owned(),
            response: response_name(finish.response).to_owned(),
            collision_profile: profile.unwrap_or_default().to_owned(),
            receive_decals: finish.receive_decals,
            cast_shadows: finish.cast_shadows,
            cull_distance: finish.cull_distance.unwrap_or_default(),
            user_handle: finish.user_handle,
            mirrored: group.mirrored,
            piece_count: group.piece_count,
        }
    }

    fn runs(&self, spline: usize, group: usize) -> Outcome<impl Iterator<Item = Run<'_>>> {
        let beyond =
            |what: &str, index: usize, count: usize| format!("{what}: expected less than {count}, found {index}");
        let splines = &self.scene.splines;
        let layout = &splines.get(spline).ok_or_else(|| beyond("spline", spline, splines.len()))?.layout;
        layout.group(group).ok_or_else(|| beyond("group", group, layout.groups().len()))?;
        Ok(layout.runs(group))
    }

    pub fn instances(&self, spline: usize, group: usize) -> Result<Vec<shared::Instance>, String> {
        let convert =
            |Placed { index, distance, transform }| shared::Instance { index, distance, transform: transform.into() };
        shielded(|| Ok(self.runs(spline, group)?.flat_map(placed).map(convert).collect()))
    }

    pub fn segments(&self, spline: usize, group: usize) -> Result<Vec<shared::Segment>, String> {
        shielded(|| Ok(self.runs(spline, group)?.flat_map(segments_of).collect()))
    }

    pub fn warnings(&self) -> Result<Vec<shared::Warning>, String> {
        let convert = |warning: &scene::Warning| {
            let [spline, layer, row] = [warning.spline, warning.layer, warning.row].map(|n| n.map_or(-1, |n| n as i32));
            shared::Warning {
                code: warning.code.to_owned(),
                message: warning.diagnostic.to_string(),
                spline,
                layer,
                row,
            }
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
            let executor = self.threads.executor(None);
            let export = Export::plan(&self.scene, options.merge, &executor)?;
            let bytes = export.write(Path::new(path), &mut |_| {})?.commit()?;
            let Totals { pieces, groups, actors, triangles, .. } = export.totals();
            Ok(shared::ExportSummary { pieces, groups, actors, triangles, bytes })
        })
    }
}

fn segments_of(run: Run<'_>) -> impl Iterator<Item = shared::Segment> {
    run.segments.iter().map(move |segment| {
        let [start, end] =
            [segment.start, segment.end].map(|SegmentEnd { position, distance, tangent, roll, scale }| {
                shared::SegmentEnd { distance: run.distance + distance, position, tangent, roll, scale }
            });
        let (index, needs_baking) = (run.first_index + segment.ordinal, segment.needs_baking != 0);
        shared::Segment { index, start, end, up: segment.up, needs_baking }
    })
}
