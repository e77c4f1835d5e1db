//! The steps of a rebuild that only a road takes, before its features are built.

use std::sync::Arc;

use super::builder::{Builder, Draft, Inputs, Memo};
use crate::Result;
use crate::base::pool::unshared;
use crate::curve::{Channels, Curve, Ties};
use crate::features::junction::{Carriageway, CompiledRoad, RoadNetwork, RoadView};
use crate::features::loft::swept_profile;
use crate::features::terrain::Bed;

impl Builder {
    /// Gives the course of a road that follows the ground, from which it and its neighbours agree on their heights.
    pub(super) fn chart(&mut self, memo: &mut Memo, inputs: &Inputs) -> Result<Option<Arc<Carriageway>>> {
        let &Inputs { style, steps, edits, world, surroundings, executor, .. } = inputs;
        if style.land.road.is_none() || style.land.follow_ground.is_none() || inputs.is_attached {
            memo.course = None;
        } else if memo.course.is_none() || memo.points.kept().is_some() || edits.style || inputs.has_new_base() {
            let (mut alignment, old) = memo.course.take().map(|course| *course).unzip();
            let (alignment, blank) = (alignment.get_or_insert_default(), Curve::default());
            alignment.update(
                &memo.points,
                (style, steps, &Ties::default()),
                surroundings.ground,
                &world,
                &mut self.incoming,
            )?;
            let mut curve = Curve {
                world,
                spline_serial: inputs.old.curve.spline_serial,
                settings: style.settings,
                ..Curve::default()
            };
            curve.path.settings = (&style.settings).into();
            self.refitter.refit(
                &mut curve.path,
                &old.as_ref().map_or(&blank, |old| &old.curve).path,
                &alignment.points,
                &world,
                executor,
            )?;
            alignment.points.mark_built();
            if curve.path.length() > 0 {
                curve.channels = Channels::new(&style.channels, &curve.path);
                memo.course = Some(Box::new((std::mem::take(alignment), self.carriageway(curve, inputs)?)));
            }
        }
        Ok(memo.course.as_ref().map(|course| course.1.clone()))
    }

    pub(super) fn carriageway(
        &mut self,
        curve: Curve,
        &Inputs { old, style, name, is_attached, .. }: &Inputs,
    ) -> Result<Arc<Carriageway>> {
        let own = old.carriageway.as_ref().map(|old| old.road.clone()).filter(|old| old.suits(style));
        let road = own.or_else(|| self.roads.find(|known| known.suits(style)));
        let road = road.unwrap_or_else(|| self.roads.remember(CompiledRoad::new(style, swept_profile)));
        Carriageway::new(curve, style, road, name, is_attached).map(Arc::new)
    }

    /// Gives a road's draft its junctions, and the bed that lies between those and under them.
    /// Without a `view` the road is in no level, and meets only itself.
    pub(super) fn pave(mut draft: Draft, view: Option<RoadView>, inputs: &Inputs) -> Result<Draft> {
        let layout = unshared(&mut draft.layout);
        let Some(road) = &layout.carriageway else { return Ok(draft) };
        let view = view.unwrap_or_else(|| {
            let mut network = RoadNetwork::default();
            network.set(road.id(), Some(road), false);
            network.update();
            network.view(road.id())
        });
        view.make_shapes();
        if inputs.style.land.terrain.is_some() {
            let old = &inputs.old.bed;
            let new = Bed::new(
                &layout.curve,
                inputs.style,
                (&view.gaps(road), view.aprons()),
                old.as_deref(),
                inputs.edits.style,
            )?;
            layout.bytes += new.byte_count();
            layout.bed = Some(old.clone().filter(|old| old.is_like(&new)).unwrap_or_else(|| Arc::new(new)));
        }
        layout.road_versions[1] = view.version;
        Ok(Draft { view: Some(view), ..draft })
    }
}
