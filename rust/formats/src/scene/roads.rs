//! What ties a scene's splines together: their attached ends, and the settings of its junctions.

use splinelay_core::{Attachment, Spline};

use super::Warning;
use super::document::Value;
use super::spline::SplineDef;
use crate::diagnostic::Diagnostic;
use crate::scene_file::MOST_LOCATED_WARNINGS;

/// Attaches a spline to others. `id_of` gives the id of the spline at an index.
pub fn attach(spline: &mut Spline, def: &SplineDef, id_of: impl Fn(usize) -> u64) -> splinelay_core::Result<()> {
    spline.set_attachments(
        def.attachments.map(|own| own.map(|own| Attachment { spline: id_of(own.spline as usize), ..own })),
    )
}

/// Warns of the `[[junctions]]` with these indices, which are near none.
pub fn unused_junctions(root: Value, indices: &[usize]) -> Vec<Warning> {
    let message = "no roads meet within 8 m of it as seen from above, or a nearer entry has that junction; the report lists the positions of the junctions";
    let warning = |(count, index): (usize, &usize)| {
        let key = format!("junctions[{index}].near");
        let located = if count < MOST_LOCATED_WARNINGS {
            root.descend(&key).error(message)
        } else {
            Diagnostic::new(&root.document.file.path, message).with_key(key)
        };
        Warning::of_file("no_junction", *located)
    };
    indices.iter().enumerate().map(warning).collect()
}
