//! Finds the settings that were given and do nothing, and the names of zones that the spline lacks.
//!
//! Each table's generated `remark` tests the conditions of its declarations. This file gives them their facts.

use std::cell::OnceCell;
use std::fmt::{self, Arguments, Display};
use std::sync::Arc;

use super::{ActorRow, CustomValue, Fill, FillKind, Fit, Interval, Layer, LayerMode, Loft};
use super::{Random, Restart, RingMode, Role, Seat, SplineMode, Style, Tilt};
use crate::base::hash::{IdSet, id_from_name};
use crate::base::warning::Warnings;
use crate::{Mesh, Quoted, Source, WarningCode, suggest};

/// More than this on one spline would bury its other warnings, and finding each suggestion takes time.
const MOST_REMARKS: usize = 200;

/// A warning that stands for as long as the style does.
pub(crate) struct Remark {
    code: WarningCode,
    source: Source,
    name: String,
    key: String,
    message: String,
}

impl Remark {
    pub(crate) fn add_to(&self, warnings: &mut Warnings) {
        warnings.push_at(self.code, self.source, &self.name, &self.key, format_args!("{}", self.message));
    }
}

/// The path from a layer, loft or row to one of its settings, such as `pieces[2].tag`. It is spelt only on demand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key<'a> {
    parent: Option<&'a Key<'a>>,
    name: &'a str,
    index: Option<usize>,
}

impl<'a> Key<'a> {
    pub(super) fn key(&'a self, name: &'a str) -> Self {
        Self { parent: Some(self), name, index: None }
    }

    pub(super) fn item(&'a self, name: &'a str, index: usize) -> Self {
        Self { parent: Some(self), name, index: Some(index) }
    }
}

impl Display for Key<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent.filter(|parent| !parent.name.is_empty()) {
            write!(out, "{parent}.")?;
        }
        out.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(out, "[{index}]"))
    }
}

/// What a declaration's condition may ask of the layer, loft or row that its setting is in.
#[derive(Default)]
pub(super) struct Facts {
    pub is_loft: bool,
    pub is_row: bool,
    pub is_link: bool,
    /// The ordinary pieces bend.
    pub is_bent: bool,
    /// The ordinary pieces are rigid, or there are first, last or corner pieces.
    pub has_rigid_pieces: bool,
    /// `step` sets the distance between pivots.
    pub has_step: bool,
    /// Nothing but their scale decides how long some of the pieces are.
    pub has_free_length: bool,
    pub has_sequence: bool,
    /// Each says that the layer has several pieces of that role.
    pub picks_ordinary: bool,
    pub picks_first: bool,
    pub picks_last: bool,
    pub picks_corner: bool,
    pub uses_fillers: bool,
    /// Its fit moves a row's actors.
    pub fits_actors: bool,
    pub restarts: bool,
    /// Something is drawn by the seed.
    pub is_random: bool,
    /// The layer's pieces stand on the ground.
    pub is_grounded: bool,
    /// The ground decides how they lean.
    pub is_tilted: bool,
    /// The ground leaves some of its rigid pieces upright.
    pub has_upright_pieces: bool,
    /// Its rays go to the host's terrain or props.
    pub asks_host: bool,
    /// The loft has a fixed number of rings from each point to the next.
    pub is_counted: bool,
    pub has_smooth_points: bool,
    /// The ground moves the loft's centre line.
    pub is_lifted: bool,
    /// A group of the loft's feels for the ground.
    pub has_seats: bool,
}

impl Facts {
    fn of_layer(layer: &Layer, mode: SplineMode) -> Self {
        let is_bent = layer.is_bent(mode);
        let fitting = layer.applicable_fitting(is_bent);
        let varies = |random: &Random| *random != Random::default();
        let roles = || layer.mesh.iter().map(|_| Role::Ordinary).chain(layer.pieces.iter().map(|piece| piece.role));
        let picks @ [picks_ordinary, picks_first, picks_last, picks_corner] =
            [Role::Ordinary, Role::First, Role::Last, Role::Corner]
                .map(|role| roles().filter(|own| *own == role).count() > 1);
        let is_random = varies(&layer.random)
            || picks.contains(&true)
            || layer.pieces.iter().any(|piece| piece.random.as_ref().is_some_and(varies))
            || fitting.step_jitter + fitting.start_jitter > 0.0
            || layer.link.as_ref().is_some_and(|link| link.sag_jitter > 0.0)
            || layer.custom_data.iter().any(|value| matches!(value, CustomValue::Random(_)));
        let has_caps = layer.link.is_none() && roles().any(Role::is_cap);
        Self {
            is_link: layer.link.is_some(),
            is_bent,
            has_rigid_pieces: !is_bent || has_caps,
            has_step: fitting.step.is_some(),
            has_free_length: has_caps || (!is_bent && !layer.is_fitted(&fitting)),
            has_sequence: !layer.sequence.is_empty(),
            picks_ordinary,
            picks_first,
            picks_last,
            picks_corner,
            uses_fillers: matches!(fitting.fit, Fit::Drop | Fit::Chord) && fitting.step.is_none(),
            restarts: layer.sections.restart != Restart::Never || fitting.fit == Fit::Auto,
            is_random,
            is_tilted: layer.ground.is_some_and(|ground| ground.tilt != Tilt::None),
            has_upright_pieces: layer.ground.is_some_and(|ground| roles().any(|role| !ground.leans(role))),
            is_grounded: layer.ground.is_some(),
            asks_host: layer.ground.is_some_and(|ground| ground.rays.on.asks_host()),
            ..Self::default()
        }
    }

    fn of_row(row: &ActorRow) -> Self {
        let asks_host = row.ground.is_some_and(|ground| ground.rays.on.asks_host());
        let is_tilted = row.ground.is_some_and(|ground| ground.tilt != Tilt::None);
        let fits_actors = row.is_fitted();
        Self {
            is_row: true,
            has_rigid_pieces: true,
            has_free_length: true,
            fits_actors,
            is_tilted,
            asks_host,
            ..Self::default()
        }
    }

    fn of_fill(fill: &Fill) -> Self {
        Self {
            has_rigid_pieces: fill.kind != FillKind::Surface,
            has_free_length: true,
            has_step: true,
            picks_ordinary: fill.pieces.len() + usize::from(fill.mesh.is_some()) > 1,
            asks_host: fill.ground.is_some_and(|ground| ground.rays.on.asks_host()),
            ..Self::default()
        }
    }

    fn of_loft(loft: &Loft) -> Self {
        let varies = |interval: Interval| interval.from != interval.to;
        Self {
            is_loft: true,
            is_random: varies(loft.opacity.along) || varies(loft.opacity.across),
            asks_host: loft.ground.rays.on.asks_host(),
            has_smooth_points: loft.profile.iter().any(|point| point.smooth),
            is_counted: loft.rings.mode == RingMode::Count,
            is_lifted: loft.is_lifted(),
            has_seats: loft.groups.iter().any(|group| !matches!(group.seat, Seat::Spline | Seat::LowestPoint)),
            ..Self::default()
        }
    }
}

/// Gathers the remarks on one style.
pub(crate) struct Remarks<'a> {
    pub(super) facts: Facts,
    style: &'a Style,
    /// The item that is being looked at, and its name.
    subject: (Source, &'a str),
    /// The ids of the names that need no warning. Most styles never ask for them.
    known_zones: OnceCell<IdSet>,
    found: Vec<Remark>,
    /// How many came after the most that are kept.
    untold: usize,
}

impl<'a> Remarks<'a> {
    fn turn_to(&mut self, source: Source, name: &'a str, facts: Facts) -> &mut Self {
        (self.subject, self.facts) = ((source, name), facts);
        self
    }

    fn add(&mut self, code: WarningCode, key: &dyn Display, message: impl FnOnce() -> String) {
        if self.found.len() == MOST_REMARKS {
            self.untold += 1;
            return;
        }
        let (source, name) = self.subject;
        self.found.push(Remark { code, source, name: name.to_owned(), key: key.to_string(), message: message() });
    }

    /// `reason` follows the setting's name in the message.
    pub(super) fn ignored(&mut self, key: &Key, reason: Arguments) {
        // Advice to change the layer's mode would not help while the spline overrules it.
        let is_overruled = matches!(self.subject.0, Source::Layer(index)
            if self.facts.is_bent != (self.style.layers[index].mode == LayerMode::Curve));
        let note = if is_overruled && reason.to_string().contains("`mode`") {
            " (the spline's `mode` overrules the layer's)"
        } else {
            ""
        };
        self.add(WarningCode::SettingIgnored, key, || format!("`{key}` {reason}{note}"));
    }

    /// Warns of a mesh that lies across the spline, where the layer lays it end to end as it was modelled.
    fn forward_axis(&mut self, layer: &Layer) {
        /// In centimetres: pieces with a narrower gap still look as if they touch.
        const JOINT: f64 = 5.0;
        let is_stretched = layer.scale.x.abs() != layer.scale.y.abs();
        let is_plain = layer.rotation.yaw == 0.0 && !is_stretched && layer.fitting.length.is_none();
        let is_end_to_end = !self.facts.has_step && !self.facts.is_link && layer.spacing <= JOINT;
        let pieces = layer.pieces.iter().enumerate().filter(|(_, piece)| piece.role == Role::Ordinary);
        let mut meshes = [(None, &layer.mesh)].into_iter().chain(pieces.map(|(index, it)| (Some(index), &it.mesh)));
        let is_across = |mesh: &Option<Arc<Mesh>>| mesh.as_ref().is_some_and(|mesh| mesh.seems_to_run_across());
        if let Some((piece, _)) = meshes.find(|(_, mesh)| is_plain && is_end_to_end && is_across(mesh)) {
            let key = piece.map_or("mesh".to_owned(), |index| format!("pieces[{index}]"));
            let message = || {
                let advice = "set the mesh's `forward` to \"y\", or if it is right, give the layer a `length`";
                format!("`{key}` seems to have been modelled across the spline; {advice}")
            };
            self.add(WarningCode::WrongForward, &key, message);
        }
    }

    pub(super) fn zone_names(&mut self, key: &Key, names: &[String]) {
        let Style { zones, optional_zones, land, .. } = self.style;

        let own =
            || zones.iter().map(|zone| zone.name.as_str()).chain(land.computed_zones().map(|name| -> &str { name }));
        for name in names {
            let known = || own().chain(optional_zones.iter().map(String::as_str)).map(id_from_name).collect();
            if !self.known_zones.get_or_init(known).contains(&id_from_name(name)) {
                let message = || format!("`{key}` names {}, which is no zone; {}", Quoted(name), suggest(name, own()));
                self.add(WarningCode::UnknownZone, key, message);
            }
        }
    }
}

impl Style {
    /// An item that makes nothing gets no remarks, since none of its settings does anything.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let (top, settings) = (Key::default(), &self.settings);
        let mut remarks = Remarks {
            facts: Facts::default(),
            style: self,
            subject: (Source::Spline, ""),
            known_zones: OnceCell::new(),
            found: Vec::new(),
            untold: 0,
        };
        self.clearing.remark(&top.key("clear"), &mut remarks);
        self.land.remark(&top, &mut remarks);
        for (index, zone) in self.zones.iter().enumerate() {
            zone.remark(&top, remarks.turn_to(Source::Zone(index), &zone.name, Facts::default()));
        }
        if settings.mode == SplineMode::SplineOnly {
            return remarks.found;
        }
        for (index, loft) in self.lofts.iter().enumerate().filter(|(_, loft)| !loft.profile.is_empty()) {
            loft.remark(&top, remarks.turn_to(Source::Loft(index), &loft.name, Facts::of_loft(loft)));
        }
        for (index, layer) in self.layers.iter().enumerate().filter(|(_, layer)| layer.meshes().next().is_some()) {
            let facts = Facts::of_layer(layer, settings.mode);
            layer.remark(&top, remarks.turn_to(Source::Layer(index), &layer.name, facts));
            remarks.forward_axis(layer);
        }
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.class != 0) {
            row.remark(&top, remarks.turn_to(Source::ActorRow(index), &row.name, Facts::of_row(row)));
        }
        for (index, fill) in self.fills.iter().enumerate().filter(|(_, fill)| fill.makes_anything()) {
            fill.remark(&top, remarks.turn_to(Source::Fill(index), &fill.name, Facts::of_fill(fill)));
        }
        if let Some(last) = remarks.found.last_mut().filter(|_| remarks.untold > 0) {
            last.message += &format!(" (and {} more settings have such a fault)", remarks.untold);
        }
        remarks.found
    }
}
