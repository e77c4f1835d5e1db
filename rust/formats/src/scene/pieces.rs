//! A layout's pieces and settings, named and counted along the whole spline, for the report, exports and the C++ bridge.

use glam::{Quat, Vec3};
use splinelay_core::settings::Collision;
use splinelay_core::{Finish, Group, Instance, Layout, Response, Run, Segment, Transform};

use super::style::COLLISIONS;
use super::{Scene, SceneSpline};

/// An instance or an actor, local to its spline.
pub struct Placed {
    pub index: u32,
    pub distance: f64,
    pub transform: Transform,
}

pub fn placed(run: Run<'_>) -> impl Iterator<Item = Placed> {
    run.instances.iter().map(move |instance| Placed {
        index: run.first_index + instance.ordinal,
        distance: run.distance + f64::from(instance.distance),
        transform: Transform {
            position: run.origin + Vec3::from(instance.position).as_dvec3(),
            rotation: Quat::from_array(instance.rotation).as_dquat(),
            scale: Vec3::from(instance.scale).as_dvec3(),
        },
    })
}

pub(super) fn byte_count(layout: &Layout) -> u64 {
    let runs = (0..layout.groups().len()).flat_map(|group| layout.runs(group));
    runs.map(|run| (size_of_val::<[Instance]>(run.instances) + size_of_val::<[Segment]>(run.segments)) as u64).sum()
}

pub fn collision_name(collision: Collision) -> &'static str {
    COLLISIONS.iter().find(|(_, own)| *own == collision).map_or("", |(name, _)| name)
}

pub fn response_name(response: Response) -> &'static str {
    match response {
        Response::Profile => "profile",
        Response::BlockAll => "block_all",
        Response::IgnoreAll => "ignore_all",
    }
}

impl Scene {
    /// The name of a group's mesh, or of its actors' class.
    pub fn asset_name(&self, group: &Group) -> &str {
        group.mesh.map_or_else(|| self.assets.class(group.class), |mesh| &self.assets.mesh(mesh.handle()).name)
    }

    /// The collision profile of a layer's mesh, if the layer's pieces respond by it.
    pub fn collision_profile(&self, spline: &SceneSpline, layer: usize, finish: &Finish) -> Option<&str> {
        let mesh = spline.layers.get(layer)?.mesh.as_ref().filter(|_| finish.response == Response::Profile)?;
        Some(&self.assets.mesh(mesh.handle()).collision_profile)
    }

    /// What a layer passes through to the engine, as both the report and an export's extras give it.
    pub(crate) fn finish_json(&self, spline: &SceneSpline, layer: usize, finish: &Finish) -> serde_json::Value {
        let mut json = serde_json::json!({
            "layer": layer,
            "collision": { "type": collision_name(finish.collision), "response": response_name(finish.response) },
            "receive_decals": finish.receive_decals,
            "cast_shadows": finish.cast_shadows,
        });
        if let Some(profile) = self.collision_profile(spline, layer, finish) {
            json["collision"]["profile"] = profile.into();
        }
        if let Some(distance) = finish.cull_distance {
            json["cull_distance"] = distance.into();
        }
        if finish.user_handle != 0 {
            json["user_handle"] = finish.user_handle.into();
        }
        if !spline.layers[layer].name.is_empty() {
            json["layer_name"] = spline.layers[layer].name.as_str().into();
        }
        json
    }
}
