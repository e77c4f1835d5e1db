//! Makes the splines of a scene, with a host's assets in the place of its names.

use splinelay_core::settings::Network;
use splinelay_core::{Attachment, Result, Spline, World};

use super::{SceneFile, SplineEntry};
use crate::preset::{HostAssets, Style};

/// Puts each of `own` in the place of its namesake, or else at the end.
fn replace_by_name<T: Clone>(items: &mut Vec<T>, own: &[T], name: fn(&T) -> &str) {
    for new in own {
        match items.iter_mut().find(|item| name(item) == name(new)) {
            Some(item) => item.clone_from(new),
            None => items.push(new.clone()),
        }
    }
}

impl SceneFile {
    /// Gives the scene's settings to `splines`, which are new and as many as its own. Returns the settings for their level.
    pub fn give_to(&self, splines: &mut [Spline], world: &World, assets: &mut dyn HostAssets) -> Result<Network> {
        let styles = self.presets.iter().map(|(_, preset)| preset.style_with(assets)).collect::<Result<Vec<_>>>()?;
        let ids: Vec<_> = splines.iter().map(Spline::id).collect();
        let mut overrides: Vec<_> = self.splines.iter().map(|entry| entry.overrides.clone()).collect();
        let mut network = self.network.clone();
        self.assets.dress(assets, |visit| {
            overrides.iter_mut().flatten().for_each(|change| change.visit_references(visit));
            network.visit_references(visit);
        })?;
        for (index, ((entry, spline), overrides)) in self.splines.iter().zip(splines).zip(overrides).enumerate() {
            let style = entry.preset.map(|place| styles[place].clone()).unwrap_or_default();
            let given = entry.give_to(spline, style, world, &ids).and_then(|()| spline.set_overrides(overrides));
            given.map_err(|error| error.within(format_args!("splines[{index}]")))?;
        }
        Ok(network)
    }
}

impl SplineEntry {
    /// `ids` are those of the scene's splines.
    fn give_to(&self, spline: &mut Spline, mut style: Style, world: &World, ids: &[u64]) -> Result<()> {
        let placement = self.placement.to_host(&world.space());
        spline.set_name(&placement.name);
        spline.set_settings(placement.settings)?;
        spline.set_points(&placement.points)?;
        let with_id = |own: Attachment| Attachment { spline: ids[own.spline as usize], ..own };
        spline.set_attachments(placement.attachments.map(|own| own.map(with_id)))?;
        spline.set_optional_zones(style.zone_names())?;
        replace_by_name(&mut style.zones, &self.zones, |zone| &zone.name);
        replace_by_name(&mut style.channels, &self.channels, |channel| &channel.name);
        style.give_to(spline)
    }
}
