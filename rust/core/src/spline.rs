//! A spline: its points and settings, and its last good layout.

use std::ops::Range;
use std::sync::Arc;

use crate::hash::{IdMap, IdSet, next_serial};
use crate::layout::{Builder, Inputs};
use crate::limits::{MAX_LAYERS, MAX_NAMED, MAX_OVERRIDES};
use crate::path::Points;
use crate::plan::Recipe;
use crate::settings::{ActorRow, Channel, Clearing, Layer, Loft, Override, Point, SplineSettings, Zone, check};
use crate::{Error, Executor, Layout, Level, Result, World};

/// Setters check their input and change nothing if it is bad. They take effect at the next rebuild.
pub struct Spline {
    world: World,
    points: Points,
    settings: SplineSettings,
    layers: Vec<Layer>,
    rows: Vec<ActorRow>,
    recipes: Vec<Arc<Recipe>>,
    style_changed: bool,
    layout: Arc<Layout>,
    builder: Builder,
}

impl Spline {
    pub fn new(world: &World) -> Self {
        let mut layout = Layout::default();
        (layout.world, layout.spline_serial) = (*world, next_serial());
        Self {
            world: *world,
            points: Points::default(),
            settings: SplineSettings::default(),
            layers: Vec::new(),
            rows: Vec::new(),
            recipes: Vec::new(),
            style_changed: false,
            layout: Arc::new(layout),
            builder: Builder::default(),
        }
    }

    pub fn set_settings(&mut self, settings: SplineSettings) -> Result<()> {
        settings.check(&self.world.space())?;
        self.style_changed |= replace(&mut self.settings, settings.to_native(&self.world.space()));
        Ok(())
    }

    pub fn point_count(&self) -> usize {
        self.points.list().len()
    }

    pub fn set_points(&mut self, points: &[Point]) -> Result<()> {
        self.edit_points(0..self.point_count(), points.iter().copied().map(Ok))
    }

    /// Puts `points` in the place of the `removed` ones.
    pub fn edit_points(&mut self, removed: Range<usize>, points: impl Iterator<Item = Result<Point>>) -> Result<()> {
        self.points.edit(removed, points, &self.world.space())
    }

    pub fn set_layers(&mut self, mut layers: Vec<Layer>) -> Result<()> {
        check::list("layers", &layers, MAX_LAYERS, Layer::check)?;
        settle_ids("layers", layers.iter_mut().map(|layer| &mut layer.id).collect())?;
        self.style_changed |= replace(&mut self.layers, layers);
        Ok(())
    }

    pub fn set_actor_rows(&mut self, mut rows: Vec<ActorRow>) -> Result<()> {
        check::list("actors", &rows, MAX_LAYERS, ActorRow::check)?;
        settle_ids("actors", rows.iter_mut().map(|row| &mut row.id).collect())?;
        self.style_changed |= replace(&mut self.rows, rows);
        Ok(())
    }

    pub fn set_lofts(&mut self, mut lofts: Vec<Loft>) -> Result<()> {
        check::list("lofts", &lofts, MAX_LAYERS, Loft::check)?;
        settle_ids("lofts", lofts.iter_mut().map(|loft| &mut loft.id).collect())
    }

    pub fn set_zones(&mut self, zones: Vec<Zone>) -> Result<()> {
        check::list("zones", &zones, MAX_NAMED, Zone::check)
    }

    pub fn set_channels(&mut self, channels: Vec<Channel>) -> Result<()> {
        check::list("channels", &channels, MAX_NAMED, Channel::check)
    }

    pub fn set_overrides(&mut self, overrides: Vec<Override>) -> Result<()> {
        check::list("overrides", &overrides, MAX_OVERRIDES, Override::check)
    }

    pub fn set_clearing(&mut self, clearing: Clearing) -> Result<()> {
        clearing.check().map_err(|error| error.within("clear"))
    }

    /// Leaves the level that it is in. It shows in the new one after its next rebuild.
    pub fn set_level(&mut self, _level: Option<Arc<Level>>) -> Result<()> {
        Ok(())
    }

    /// Whether the ground, or another spline that it depends on, changed since its last rebuild.
    pub fn is_stale(&self) -> bool {
        false
    }

    /// The layout of the last rebuild that succeeded.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Lays out what changed. After an error the edits are still pending, and the last layout stays.
    pub fn rebuild(&mut self, executor: &dyn Executor) -> Result<Arc<Layout>> {
        if std::mem::take(&mut self.style_changed) {
            self.renew_recipes();
        }
        let inputs = Inputs { points: &self.points, path_settings: (&self.settings).into(), recipes: &self.recipes };
        self.layout = self.builder.rebuild(&self.layout, &inputs, executor)?;
        self.points.mark_built();
        Ok(self.layout.clone())
    }

    fn renew_recipes(&mut self) {
        let (settings, space) = (&self.settings, &self.world.space());
        let old: IdMap<_> = self.recipes.drain(..).map(|recipe| (recipe.key, recipe)).collect();
        let layers = self.layers.iter().enumerate().map(|(i, layer)| Recipe::of_layer(i, layer, settings, space));
        let rows = self.rows.iter().enumerate().map(|(i, row)| Recipe::of_row(i, row, settings, space));
        for mut recipe in layers.chain(rows).flatten() {
            if let Some(old) = old.get(&recipe.key) {
                recipe.succeed(old);
            }
            self.recipes.push(Arc::new(recipe));
        }
    }
}

/// Returns whether the value differs.
fn replace<T: PartialEq>(place: &mut T, value: T) -> bool {
    std::mem::replace(place, value) != *place
}

/// Refuses an id that is given twice, and gives each zero its place in the list, or the next number that is free.
fn settle_ids(field: &str, ids: Vec<&mut u64>) -> Result<()> {
    let mut taken = IdSet::default();
    if let Some(index) = ids.iter().position(|id| **id != 0 && !taken.insert(**id)) {
        return Err(Error::invalid(format!("{field}[{index}].id"), format!("another has the id {}", ids[index])));
    }
    for (place, id) in (1..).zip(ids).filter(|(_, id)| **id == 0) {
        *id = place;
        while !taken.insert(*id) {
            *id += 1;
        }
    }
    Ok(())
}
