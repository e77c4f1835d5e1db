//! Puts a host's own assets in the place of those that a preset names.

use std::collections::BTreeMap;
use std::sync::Arc;

use splinelay_core::Mesh;
use splinelay_core::settings::{Handle, MaterialRange, SlotMaterial};

use super::{Owner, Preset, Style};

fn in_rules<'a>(
    by_range: &'a mut [MaterialRange],
    by_slot: &'a mut [SlotMaterial],
) -> impl Iterator<Item = &'a mut Handle> {
    let by_range = by_range.iter_mut().flat_map(|rule| &mut rule.materials);
    by_range.chain(by_slot.iter_mut().map(|rule| &mut rule.material))
}

/// A handle without a name becomes none.
fn replace<'a>(uses: impl IntoIterator<Item = &'a mut Handle>, named: &[(String, Handle)], own: &[Handle]) {
    let own: BTreeMap<_, _> = named.iter().map(|(_, handle)| handle).zip(own).collect();
    for handle in uses.into_iter().filter(|handle| **handle != 0) {
        *handle = own.get(&*handle).map_or(0, |own| **own);
    }
}

impl Preset {
    /// Each list is in the order of the preset's own. What is turned off is left out.
    pub fn style_with(&self, meshes: &[Arc<Mesh>], materials: &[Handle], classes: &[Handle]) -> Style {
        let meshes: BTreeMap<_, _> = self.meshes.iter().map(|named| Arc::as_ptr(&named.mesh)).zip(meshes).collect();
        let (mut style, mut worn) = (self.style.clone(), Vec::new());
        for layer in &mut style.layers {
            for mesh in layer.pieces.iter_mut().map(|piece| &mut piece.mesh).chain([&mut layer.mesh]) {
                *mesh = mesh.as_ref().and_then(|mesh| meshes.get(&Arc::as_ptr(mesh))).map(|own| Arc::clone(own));
            }
            worn.extend(&mut layer.materials);
            worn.extend(in_rules(&mut layer.material_ranges, &mut layer.slot_materials));
        }
        for loft in &mut style.lofts {
            worn.extend(loft.groups.iter_mut().map(|group| &mut group.material).chain([&mut loft.material]));
            worn.extend(in_rules(&mut loft.material_ranges, &mut loft.slot_materials));
        }
        replace(worn, &self.materials, materials);
        replace(style.actors.iter_mut().map(|row| &mut row.class), &self.classes, classes);
        self.drop_disabled(&mut style.lofts, Owner::Loft);
        self.drop_disabled(&mut style.layers, Owner::Layer);
        self.drop_disabled(&mut style.actors, Owner::ActorRow);
        style
    }

    fn drop_disabled<T>(&self, items: &mut Vec<T>, owner: fn(usize) -> Owner) {
        let enabled = |place| self.extras.get(&owner(place)).and_then(|extras| extras.get("enabled"));
        let mut verdicts = (0..).map(|place| enabled(place).is_none_or(|value| value != "false"));
        items.retain(|_| verdicts.next() == Some(true));
    }
}
