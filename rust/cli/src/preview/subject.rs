//! What a preview can show: a scene, or a map's patches.

use glam::DAffine3;
use splinelay_core::settings::Handle;
use splinelay_formats::Result;
use splinelay_formats::export::{Batch, Export, Progress};
use splinelay_formats::map::MapExport;

use super::paint::Paint;
use crate::terminal;

pub trait Subject {
    fn for_each_batch(&self, progress: Progress, visit: &mut dyn FnMut(&Batch)) -> Result<()>;

    fn paint(&self, material: Handle) -> Paint;
}

impl Subject for Export<'_> {
    fn for_each_batch(&self, progress: Progress, visit: &mut dyn FnMut(&Batch)) -> Result<()> {
        Export::for_each_batch(self, progress, visit)
    }

    fn paint(&self, material: Handle) -> Paint {
        let material = self.scene().assets.material(material);
        let (paint, error) = Paint::new(material);
        if let Some(error) = error {
            terminal::say(format_args!("warning: the texture of `{}` cannot be drawn: {error}", material.name));
        }
        paint
    }
}

impl Subject for MapExport<'_> {
    fn for_each_batch(&self, progress: Progress, visit: &mut dyn FnMut(&Batch)) -> Result<()> {
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| !part.indices.is_empty()) {
            visit(&Batch {
                part,
                material: part.slot as Handle,
                placements: &[DAffine3::IDENTITY],
                casts_shadows: true,
            });
            progress(index as f64 / self.parts.len() as f64);
        }
        Ok(())
    }

    fn paint(&self, material: Handle) -> Paint {
        Paint::new(&self.materials[material as usize]).0.for_patches()
    }
}
