//! Reads a scene from bytes. Each spline's chain of presets becomes one whole preset, which alike splines share.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CStr;
use std::path::Path;
use std::sync::Arc;

use splinelay_core::settings::Surfaces;
use splinelay_core::{GroundHit, GroundRay, HostGround, Space, Spline, World};

use super::catalogue::{Catalogue, Looks, looks};
use super::contents::{Contents, read_network};
use super::host_links::{HostLinks, ReadLink};
use super::limits::check_styles;
use super::placement::read_attachments;
use super::presets::Presets;
use super::{GroundSource, MOST_LOCATED_WARNINGS, Placement, SceneFile, SplineEntry, default_name, shape};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::preset::document::{Document, TextFile, Value};
use crate::preset::items::{Targets, piece_override};
use crate::preset::stack::{Stack, zone_names_in};
use crate::preset::{Disabled, Extras, Owner, Preset, STYLE_KEYS, Style, extras, zones_and_channels};
use crate::toml_text::ToToml;

/// A spline may have these keys of a style and still share its preset with others.
const KEPT_APART: [&str; 7] = ["preset", "mode", "priority", "shape", "zones", "channels", "engine"];

/// What the host lends to a scene that is being read.
pub struct Surroundings<'a> {
    pub read_link: ReadLink<'a>,
    /// The splines' own steps drop their points onto this, which answers in the axes and units beside it.
    pub ground: Option<(&'a dyn HostGround, Space)>,
}

/// A warning's code, and its message with the place in the text.
pub type Remark = (&'static CStr, Diagnostic);

/// Lets steps in our axes and units ask a host's ground, so that their points are the command's in every host.
struct InOurSpace<'a>(&'a dyn HostGround, Space);

impl HostGround for InOurSpace<'_> {
    fn trace(&self, on: Surfaces, mask: u32, rays: &[GroundRay], hits: &mut [GroundHit]) {
        let Self(ground, space) = self;
        let to_host = |ray: &GroundRay| GroundRay {
            origin: space.position_to_host(ray.origin),
            length: space.length_to_host(ray.length),
        };
        ground.trace(on, mask, &rays.iter().map(to_host).collect::<Vec<_>>(), hits);
        for hit in hits {
            hit.distance = space.length_from_host(hit.distance);
            hit.normal = space.direction_from_host(hit.normal);
        }
    }
}

fn changes_style(key: &str) -> bool {
    STYLE_KEYS.contains(&key) && !KEPT_APART.contains(&key)
}

/// The presets that the splines so far have needed.
struct Styles<'a> {
    scene: Value<'a>,
    looks: &'a Looks,
    presets: Vec<(String, Arc<Preset>)>,
    /// This has each preset's place, by the file that it stands on and the text of the changes to that.
    places: BTreeMap<(Option<usize>, String), usize>,
    names: BTreeSet<String>,
    remarks: Vec<Remark>,
}

impl Styles<'_> {
    /// Gives the place of a spline's preset, unless it has no style. `linked` identifies the presets under it.
    fn place_of(&mut self, stack: &Stack, linked: Option<usize>, index: usize) -> Result<Option<usize>> {
        let own = stack.top();
        let changes = own.entries()?.filter(|(key, _)| changes_style(key));
        let key =
            (linked, changes.map(|(key, value)| format!("{key}={}\n", value.raw().to_toml())).collect::<String>());
        if linked.is_none() && key.1.is_empty() {
            return Ok(None);
        }
        if let Some(&place) = self.places.get(&key) {
            return Ok(Some(place));
        }
        let changes = Document::part(own, format!("splines[{index}]"), changes_style)?;
        let preset = self.flatten(&stack.0[..stack.0.len() - 1], changes.root())?;

        // A preset is called after its file, or after the spline that changes it.
        let stem = |link: Value| Some(link.text().ok()?.rsplit(['/', '\\']).next()?.split('.').next()?.to_owned());
        let name = own.member("preset").filter(|_| key.1.is_empty()).and_then(stem);
        let name = name.or_else(|| Some(own.member("name")?.text().ok()?.to_owned())).filter(|name| !name.is_empty());
        let mut name = name.unwrap_or_else(|| default_name(index));
        while !self.names.insert(name.clone()) {
            name = format!("{name}_{}", self.presets.len() + 1);
        }
        self.presets.push((name, Arc::new(preset)));
        Ok(Some(*self.places.entry(key).or_insert(self.presets.len() - 1)))
    }

    fn remark(&mut self, code: &'static CStr, about: Value, message: &str) {
        self.remarks.extend((self.remarks.len() < MOST_LOCATED_WARNINGS).then(|| (code, *about.error(message))));
    }

    /// Warns of the zones that a spline's own table names and lacks. As part of a preset it could lack them silently.
    fn check_zone_names(&mut self, stack: &Stack, preset: usize) -> Result<()> {
        let mut unknown = zone_names_in(stack.top());
        if unknown.is_empty() {
            return Ok(());
        }
        let mut zones: Vec<_> = stack.named_members("zones")?.into_iter().map(|(name, _)| name).collect();
        zones.extend(self.presets[preset].1.style.land.computed_zones().map(|name| -> &str { name }));
        zones.iter().for_each(|name| _ = unknown.remove(name));
        stack.presets_zone_names().iter().for_each(|name| _ = unknown.remove(name.as_str()));
        for name in unknown.into_iter().take(MOST_LOCATED_WARNINGS - self.remarks.len()) {
            let message = format!("it names `{name}`, which is no zone; {}", suggest(name, zones.iter().copied()));
            self.remark(c"unknown_zone", stack.top(), &message);
        }
        Ok(())
    }

    /// `roots` are the presets', from the one that stands on no other.
    fn flatten(&mut self, roots: &[Value], changes: Value) -> Result<Preset> {
        let mut names = Catalogue::new([self.scene].into_iter().chain(roots.iter().rev().copied()).collect());
        let stack = Stack(roots.iter().copied().chain([changes]).collect());
        let (style, origins) = Style::read(stack.clone(), stack.member("shape"), Disabled::Listed, &mut names)?;
        style.check().map_err(|error| origins.error(&error.field, &error.message))?;
        for stray in origins.strays() {
            self.remark(c"nothing_to_change", stray.name, &stray.message);
        }
        let mut extras = extras::of_items(&origins)?;
        extras.insert(Owner::Preset, extras::stacked_engine_settings(&stack)?);
        let look = |name: &String| Some((name.clone(), self.looks.get(name)?.clone()));
        let looks = names.material_names().filter_map(look).collect();
        Ok(names.into_preset(style, extras, looks))
    }
}

impl SceneFile {
    /// Its meshes are stand-ins. `path` is only for messages.
    pub fn parse(path: &Path, bytes: &[u8], surroundings: &Surroundings) -> Result<(Self, Vec<Remark>)> {
        let file = TextFile::of_bytes(path, bytes)?;
        let document = Document::parse(&file)?;
        let root = document.root();
        let tables = Contents::read(root)?.tables;

        let (mut presets, mut links) =
            (Presets::of(root), HostLinks { scene: &file.path, read: surroundings.read_link });
        let chains = tables.iter().map(|&table| presets.chain_of(table, &mut links)).collect::<Result<Vec<_>>>()?;
        let documents = presets.documents()?;
        check_styles(&tables, &chains, &documents)?;
        let roots: Vec<_> = [root].into_iter().chain(documents.iter().rev().map(Document::root)).collect();
        let looks = looks(&roots)?;

        let mut assets = Catalogue::new(vec![root]);
        for (name, table) in Stack(vec![root]).named_members("meshes")? {
            assets.add_mesh(Some(0), name, table)?;
        }
        let (presets_made, places, names, remarks) = Default::default();
        let mut styles = Styles { scene: root, looks: &looks, presets: presets_made, places, names, remarks };
        let (mut placements, mut splines) = (Vec::new(), Vec::new());
        for (index, (&table, chain)) in tables.iter().zip(&chains).enumerate() {
            let stack = Stack(chain.iter().map(|&preset| documents[preset].root()).chain([table]).collect());
            placements.push(Placement::read(&stack, index, &mut assets)?);
            let preset = styles.place_of(&stack, chain.last().copied(), index)?;
            preset.map_or(Ok(()), |preset| styles.check_zone_names(&stack, preset))?;
            let own = Stack(vec![table]);
            let (zones, channels) = zones_and_channels(&own, &mut assets)?;
            let mut overrides = Vec::new();
            if let Some(list) = table.member("overrides") {
                let style = preset.map(|place| styles.presets[place].1.enabled_style()).unwrap_or_default();
                let targets = Targets::new(&style);
                // An override may name a mesh of one of the spline's presets.
                let read = |names: &mut Catalogue| list.list(|table| piece_override(table, &targets, names));
                overrides = assets.with_presets(chain.iter().rev().map(|&preset| documents[preset].root()), read)?;
            }
            let engine = extras::engine_settings(table)?;
            splines.push(SplineEntry { placement: Placement::default(), preset, zones, channels, overrides, engine });
        }

        let world = World::default();
        let ground = surroundings.ground.map(|(ground, space)| InOurSpace(ground, space));
        let notes = shape::apply(&mut placements, &tables, &world, ground.as_ref().map(|it| it as &dyn HostGround))?;
        read_attachments(&mut placements, &tables)?;
        for (index, (spline, placement)) in splines.iter_mut().zip(placements).enumerate() {
            let name = if placement.name == default_name(index) { String::new() } else { placement.name };
            spline.placement = Placement { name, ..placement };
            spline.settle(&world).map_err(|error| locate(tables[index], &error))?;
        }

        let network = read_network(root, &mut assets)?;
        let level = splinelay_core::Level::new(&world, None);
        level.set_network(network.clone()).map_err(|error| root.descend(&error.field).error(&error.message))?;
        let line = |key| Some(format!("{key} = {}\n", root.member(key)?.raw().to_toml()));
        let comment = Extras::from([(Owner::Preset, extras::comment(root).into_iter().collect())]);
        let scene = Self {
            presets: styles.presets,
            splines,
            network,
            ground: root.member("ground").map(GroundSource::read).transpose()?,
            assets: Arc::new(assets.into_preset(Style::default(), comment, looks.clone())),
            carried: ["origin", "scatter"].into_iter().filter_map(line).collect(),
        };
        let of_classes = presets.class_warnings().map(|diagnostic| (c"dagor", diagnostic.clone()));
        let of_steps = notes.into_iter().map(|note| (note.code.c_name(), note.diagnostic));
        Ok((scene, of_classes.chain(styles.remarks).chain(of_steps).collect()))
    }
}

/// Puts an error of the core's at the key of a spline's table that it is about.
fn locate(spline: Value, error: &splinelay_core::Error) -> Box<Diagnostic> {
    // The core counts the zones and channels, which a file names.
    let member = |list: &str| {
        let (index, rest) = error.field.strip_prefix(list)?.strip_prefix('[')?.split_once(']')?;
        Some(spline.member(list)?.entries().ok()?.nth(index.parse().ok()?)?.1.descend(rest))
    };
    member("zones").or_else(|| member("channels")).unwrap_or_else(|| spline.descend(&error.field)).error(&error.message)
}

impl SplineEntry {
    /// Checks its settings, and gives each point the id that it would take from its position. Other units would give
    /// it another, and with that other random draws.
    fn settle(&mut self, world: &World) -> splinelay_core::Result<()> {
        let Placement { settings, points, attachments, .. } = &mut self.placement;
        let mut spline = Spline::new(world);
        spline.set_settings(*settings)?;
        spline.set_points(points)?;
        spline.set_attachments(*attachments)?;
        spline.set_zones(self.zones.clone())?;
        spline.set_channels(self.channels.clone())?;
        spline.set_overrides(self.overrides.clone())?;
        points.iter_mut().zip(spline.point_ids()).for_each(|(point, id)| point.id = id);
        Ok(())
    }
}
