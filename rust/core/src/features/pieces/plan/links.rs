//! Lists the links between the placed pieces of an earlier layer.
//!
//! A linking layer has that layer's sections. A link's ordinal is that of the piece that it starts from, counting a
//! first or corner piece as the section's first.

use glam::{DVec3, Quat, Vec3};

use super::pieces::{Entry, Table};
use super::{Draws, PieceKind, Rules, SectionEnd};
use crate::base::hash::{fold, hash};
use crate::base::limits::MIN_STEP;
use crate::base::memory::List;
use crate::curve::Curve;
use crate::curve::path::{Ticks, to_distance};
use crate::features::pieces::{LayerTrack, RunData, Section};
use crate::model::settings::Role;

#[derive(Clone, Copy)]
struct Socket {
    ordinal: u32,
    /// From the start of its section, padding included.
    distance: f64,
    position: DVec3,
}

/// The sockets of an earlier layer's pieces.
pub(crate) struct Sockets<'a> {
    pub curve: &'a Curve,
    pub source: &'a LayerTrack,
    /// See [`crate::model::settings::Link::socket`].
    pub offset: DVec3,
}

impl Sockets<'_> {
    fn rigid_runs<'s>(&self, section: &'s Section) -> impl Iterator<Item = &'s RunData> + use<'s> {
        section.runs.iter().map(|run| &**run).filter(|run| !run.instances().is_empty())
    }

    /// The run's, in order.
    fn of_run<'r>(&'r self, section: &'r Section, run: &'r RunData) -> impl Iterator<Item = Socket> + 'r {
        let (space, compiled) = (self.curve.world.space(), &self.source.compiled);
        let mesh = &compiled.asset(run.group.asset).placing;
        // An instance's transform starts from the mesh as it was modelled.
        let in_mesh = (mesh.turn.inverse() * (self.offset - mesh.pivot) / mesh.scale)
            .map(|v| if v.is_finite() { v } else { 0.0 });
        let has_cap = compiled.rules.cap_role(&section.plan, 0).is_some();
        run.instances().iter().map(move |instance| {
            let widen = |v: [f32; 3]| Vec3::from(v).as_dvec3();
            let rotation = space.rotation_from_host(Quat::from_array(instance.rotation).as_dquat().normalize());
            let arm = rotation * (space.scale_from_host(widen(instance.scale)) * in_mesh);
            Socket {
                ordinal: match run.role {
                    Role::Last => section.pieces.count + u32::from(has_cap),
                    role if role.is_cap() => 0,
                    _ => instance.ordinal + u32::from(has_cap),
                },
                distance: to_distance(run.lead(&section.plan))
                    + run.base_distance
                    + space.length_from_host(instance.distance.into()),
                position: space.position_from_host(run.origin + widen(instance.position)) + arm,
            }
        })
    }

    /// The first socket after section `index`, if nothing but restarts lie between. Its distance is from that section.
    fn after(&self, index: usize) -> Option<Socket> {
        let sections = &self.source.sections;
        let (mut last, mut passed): (_, Ticks) = (sections.get(index), 0);
        let later = (1..=sections.len()).map(|step| sections.get((index + step) % sections.len()));
        for next in later.filter(|next| next.plan.ticks() > 0) {
            if last.plan.edges[1] == SectionEnd::Open {
                return None;
            }
            (last, passed) = (next, passed.saturating_add(last.plan.ticks()));
            let firsts = self.rigid_runs(next).filter_map(|run| self.of_run(next, run).next());
            if let Some(first) = firsts.min_by_key(|socket| socket.ordinal) {
                return Some(Socket { distance: first.distance + to_distance(passed), ..first });
            }
        }
        None
    }

    /// A hash of all that the links of section `index` depend on.
    pub(crate) fn fingerprint(&self, index: usize) -> u64 {
        let section = self.source.sections.get(index);
        if self.rigid_runs(section).next().is_none() {
            return 0;
        }
        let after = self.after(index).into_iter().flat_map(|socket| socket.position.extend(socket.distance).to_array());
        let start = hash(after.map(f64::to_bits).chain([self.source.compiled.rules_serial, section.plan.signature()]));
        self.rigid_runs(section)
            .flat_map(|run| [run.id, run.revision])
            .chain([section.pieces.count.into()])
            .fold(start, fold)
    }

    /// Lists the links of section `index`.
    pub(crate) fn list(&self, index: usize, rules: &Rules, draws: Draws, table: &mut Table) {
        let section = self.source.sections.get(index);
        let mut sockets: List<_> = self.rigid_runs(section).flat_map(|run| self.of_run(section, run)).collect();
        sockets.sort_unstable_by_key(|socket| socket.ordinal);
        if !sockets.is_empty() {
            sockets.extend(self.after(index));
        }
        // Ranges need distances that never fall, which an override may upset.
        let mut at = 0.0;
        for pair in sockets.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            table.entries.resize(from.ordinal as usize, Entry { at, end: at, variant: None });
            table.ends.resize(from.ordinal as usize, [DVec3::ZERO; 2]);
            let is_bent = rules.stepping.kind == PieceKind::Segment;
            at = at.max(if is_bent { from.distance } else { from.distance.midpoint(to.distance) });
            let variant = rules.variants.pick(Role::Ordinary, draws, from.ordinal).map(|variant| variant as u16);
            let variant = variant.filter(|_| from.position.distance(to.position) >= MIN_STEP);
            table.entries.push(Entry { at, end: to.distance.max(at), variant });
            table.ends.push([from.position, to.position]);
        }
    }
}
