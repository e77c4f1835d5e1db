//! Puts a host's own assets in the place of those that a preset names.

use std::collections::HashMap;
use std::sync::Arc;

use splinelay_core::settings::{Handle, Reference};
use splinelay_core::{Mesh, Result};

use super::{Owner, Preset, Style};

/// Finds the host's asset for a place in one of a preset's lists of names.
pub trait HostAssets {
    fn mesh(&mut self, preset: &Preset, place: usize) -> Result<Arc<Mesh>>;
    fn material(&mut self, preset: &Preset, place: usize) -> Handle;
    fn class(&mut self, preset: &Preset, place: usize) -> Handle;
}

fn places(named: &[(String, Handle)]) -> HashMap<Handle, usize> {
    named.iter().map(|(_, handle)| *handle).zip(0..).filter(|(handle, _)| *handle != 0).collect()
}

impl Preset {
    /// Gives the style with the host's assets in it. What is turned off is left out.
    pub fn style_with(&self, assets: &mut dyn HostAssets) -> Result<Style> {
        let mut style = self.enabled_style();
        self.dress(assets, |visit| style.visit_references(visit)).map(|()| style)
    }

    /// Replaces each asset that `walk` visits. One that has no name here becomes none.
    pub(crate) fn dress(
        &self,
        assets: &mut dyn HostAssets,
        walk: impl FnOnce(&mut dyn FnMut(Reference)),
    ) -> Result<()> {
        let meshes: HashMap<_, _> = self.meshes.iter().map(|named| Arc::as_ptr(&named.mesh)).zip(0..).collect();
        let (materials, classes) = (places(&self.materials), places(&self.classes));
        let mut outcome = Ok(());
        walk(&mut |reference| match reference {
            Reference::Mesh(mesh) if outcome.is_ok() => {
                let place = mesh.as_ref().and_then(|mesh| meshes.get(&Arc::as_ptr(mesh)));
                outcome = place.map(|&place| assets.mesh(self, place)).transpose().map(|own| *mesh = own);
            }
            Reference::Material(handle) => *handle = materials.get(handle).map_or(0, |&at| assets.material(self, at)),
            Reference::Class(handle) => *handle = classes.get(handle).map_or(0, |&at| assets.class(self, at)),
            _ => {}
        });
        outcome
    }

    /// Gives the style without what is turned off.
    pub(crate) fn enabled_style(&self) -> Style {
        let mut style = self.style.clone();
        self.drop_disabled(&mut style.lofts, Owner::Loft);
        self.drop_disabled(&mut style.layers, Owner::Layer);
        self.drop_disabled(&mut style.actors, Owner::ActorRow);
        self.drop_disabled(&mut style.fills, Owner::Fill);
        style
    }

    pub(super) fn is_enabled(&self, item: Owner) -> bool {
        self.extras.get(&item).and_then(|extras| extras.get("enabled")).is_none_or(|value| value != "false")
    }

    fn drop_disabled<T>(&self, items: &mut Vec<T>, owner: fn(usize) -> Owner) {
        let mut verdicts = (0..).map(|place| self.is_enabled(owner(place)));
        items.retain(|_| verdicts.next() == Some(true));
    }
}
