//! A junction's surface as a part of one road's layout, and as what the terrain must stay under.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};

use super::carriageway::Carriageway;
use super::lanes::unused;
use super::members::{Gap, Member};
use super::shape::Shape;
use super::surface::Sheet;
use super::view::RoadView;
use crate::base::hash::{IdSet, fold, hash};
use crate::base::memory::List;
use crate::base::warning::Warnings;
use crate::context::{
    Apron, Beneath, Contents, Measurement, Obstacle, Output, Owner, Part, PieceTag, Primitive, Purpose,
};
use crate::context::{Signatures, Solid, Surface, Target, Tile, TileAddress, Track, Visit};
use crate::curve::Curve;
use crate::curve::path::cubic::nearest_whole;
use crate::model::mesh::HullSettings;
use crate::model::settings::{Collider, Collision};
use crate::{Bounds, Finish, Quoted, Response, Result, Source, Transform, WarningCode};

pub(crate) struct JunctionTrack {
    owner: Owner,
    finish: Finish,
    shape: Arc<OnceLock<Shape>>,
    /// This is the spline's.
    transform: Transform,
    bounds: Bounds,
    surface: OnceLock<Arc<Surface>>,
}

impl RoadView {
    /// Gives the surfaces that this road's layout has, and adds the warnings that it tells.
    pub(crate) fn tracks(&self, road: &Carriageway, warnings: &mut Warnings) -> List<JunctionTrack> {
        let (mut tracks, mut ids) = (List::new(), IdSet::default());
        if road.road.is_grounded {
            let message = format_args!(
                "it forms no junctions and its lanes keep to its path, since the ground moves its surface; use `follow_ground`"
            );
            warnings.push_at(WarningCode::SettingIgnored, Source::Spline, "", "road", message);
        }
        for (id, Gap { junction, member }) in &self.gaps {
            let shape = junction.shape();
            for (code, message) in shape.warnings.iter().filter(|_| *member == 0) {
                let DVec3 { x, y, z } = road.curve.world.space().direction_to_host(shape.position / 100.0) + 0.0;
                let others = junction.members[1..].iter().map(|member| &member.road.name).find(|name| !name.is_empty());
                let with = others.map(|name| format!(" with {}", Quoted(name))).unwrap_or_default();
                let message = format_args!("the junction{with} at ({x:.1}, {y:.1}, {z:.1}) m: {message}");
                warnings.push_at(*code, Source::Spline, "", "road", message);
            }
            if let Some((_, deck)) = shape.paver.filter(|paver| paver.0 == *member) {
                let id = unused(*id, &mut ids);
                tracks.push(JunctionTrack::new(id, junction.shared_shape(), road, road.road.decks[deck].source));
            }
        }
        tracks
    }

    /// Gives the junctions whose ground this road shapes: those in which it is the first of the roads that do the most.
    pub(crate) fn aprons(&self) -> impl Iterator<Item = Apron<'_>> {
        self.gaps.iter().filter_map(|(_, Gap { junction, member })| {
            let idleness = |(index, own): (usize, &Member)| {
                let settings =
                    own.road.style.land.terrain.as_ref().filter(|it| own.road.is_in(&it.zones, own.place(None)))?;
                Some((!settings.cuts(), !settings.fills(), index))
            };
            (junction.members.iter().enumerate().filter_map(idleness).min()?.2 == *member).then_some(())?;
            let shape = junction.shape();
            let triangles = move || {
                let lip = shape.kerbs.iter().flat_map(|kerb| &kerb.points).map(|point| point.lip).fold(0.0, f64::max);
                let corners = |sheet: &Sheet, corners: &[u32; 3]| {
                    corners.map(|corner| sheet.positions[corner as usize] - DVec3::Z * lip)
                };
                let mut triangles: List<_> =
                    shape.sheets.iter().flat_map(|sheet| sheet.triangles.iter().map(|it| corners(sheet, it))).collect();
                for kerb in &shape.kerbs {
                    let width = junction.members[kerb.owner.0].road.verge(kerb.owner.1).paved;
                    for ends in kerb.points.array_windows::<2>().filter(|_| width > 0.0) {
                        let [a, b] = [(&ends[0], 1), (&ends[1], 0)].map(|(point, way)| {
                            let outward: DVec2 = -point.directions[way].perp() * width.min(point.room);
                            [point.position, point.position + outward.extend(outward.dot(point.gradient))]
                        });
                        triangles.extend([[a[0], a[1], b[1]], [a[0], b[1], b[0]]]);
                    }
                }
                triangles
            };
            Some(Apron { serial: shape.serial, triangles: Box::new(triangles) })
        })
    }
}

impl JunctionTrack {
    fn new(id: u64, shape: Arc<OnceLock<Shape>>, road: &Carriageway, source: Source) -> Self {
        let (collision, receive_decals, cast_shadows, cull_distance, user_handle, visible, draw_order) = match source {
            Source::Loft(index) => {
                let it = &road.style.lofts[index];
                (
                    it.collision,
                    it.receive_decals,
                    it.cast_shadows,
                    it.cull_distance,
                    it.user_handle,
                    it.visible,
                    it.draw_order,
                )
            }
            Source::Layer(index) => {
                let it = &road.style.layers[index];
                (it.collision, it.receive_decals, it.cast_shadows, it.cull_distance, it.user_handle, true, 0)
            }
            _ => unreachable!("a deck is a loft or a layer"),
        };
        let response = if collision == Collision::None { Response::IgnoreAll } else { Response::BlockAll };
        let cull_distance = cull_distance.map(|distance| road.curve.world.space().length_to_host(distance));
        let mut track = Self {
            owner: Owner {
                source,
                id,
                part: Part::Junction,
                collision,
                collider: Collider::Triangles,
                visible,
                draw_order,
            },
            finish: Finish { collision, response, receive_decals, cast_shadows, cull_distance, user_handle },
            shape,
            transform: road.curve.settings.transform,
            bounds: Bounds::EMPTY,
            surface: OnceLock::new(),
        };
        track.bounds = Bounds::around(track.sheets().iter().flat_map(|sheet| track.positions(sheet))).grown(0.01);
        track
    }

    fn sheets(&self) -> &[Sheet] {
        self.shape.get().map_or(&[], |shape| &shape.sheets)
    }

    /// They are local to the spline.
    fn positions(&self, sheet: &Sheet) -> impl Iterator<Item = DVec3> {
        sheet.positions.iter().map(|&position| self.transform.vector_to_local(position - self.transform.position))
    }

    fn triangles(&self, sheet: &Sheet, is_reversed: bool) -> impl Iterator<Item = [u32; 3]> {
        let is_reversed = is_reversed != (self.transform.scale.element_product() < 0.0);
        sheet.triangles.iter().map(move |&[a, b, c]| if is_reversed { [a, c, b] } else { [a, b, c] })
    }

    pub(crate) fn byte_count(&self) -> u64 {
        self.sheets().iter().map(|sheet| 160 * sheet.positions.len() as u64).sum()
    }
}

impl Track for JunctionTrack {
    fn owner(&self) -> Owner {
        self.owner
    }

    fn list_chunks(&self, _: Contents, addresses: &mut List<TileAddress>) -> u64 {
        self.list_tiles(addresses);
        0
    }

    fn list_tiles(&self, addresses: &mut List<TileAddress>) {
        addresses.extend((self.bounds.min.is_finite() && self.bounds.max.is_finite()).then(TileAddress::default));
    }

    fn tile<'a>(&'a self, _: &'a Curve, _: &TileAddress) -> Box<dyn Tile + 'a> {
        Box::new(self)
    }

    fn rough_bounds(&self, _: &Curve) -> Bounds {
        self.bounds
    }

    fn list_footprint(&self, _: &mut List<Bounds>) -> Option<&Beneath> {
        None
    }

    fn surface(&self) -> &OnceLock<Arc<Surface>> {
        &self.surface
    }
}

impl Tile for &JunctionTrack {
    fn id(&self) -> u64 {
        self.owner.key()
    }

    fn signatures(&self) -> Signatures {
        let Transform { position, rotation, scale } = self.transform;
        let place =
            position.to_array().into_iter().chain(rotation.to_array()).chain(scale.to_array()).map(f64::to_bits);
        let shape = place.fold(self.shape.get().map_or(0, |shape| shape.serial), fold);
        Signatures { shape, u: 0, materials: hash(self.sheets().iter().map(|sheet| sheet.material)) }
    }

    fn finish(&self) -> Finish {
        self.finish
    }

    fn measure(&self, _: Contents) -> Result<Measurement> {
        Ok(Measurement { bounds: self.bounds, missed: 0.0, detail: None })
    }

    fn primitives(&self, _: &Measurement) -> Result<List<Primitive>> {
        let primitive = |(index, sheet): (usize, &Sheet)| Primitive {
            material: sheet.material,
            slot: sheet.slot,
            vertex_count: sheet.positions.len(),
            index_count: 3 * sheet.triangles.len(),
            has_tangents: true,
            uv_set_count: 1,
            members: [(index, 0)].into_iter().collect(),
            ..Primitive::default()
        };
        Ok(self.sheets().iter().enumerate().map(primitive).filter(|primitive| primitive.index_count > 0).collect())
    }

    fn write(&self, _: &Measurement, primitive: &Primitive, output: &Output, target: &mut Target) -> Result<()> {
        let (sheet, space, count) = (&self.sheets()[primitive.members[0].0], &output.space, primitive.vertex_count);
        // Positions lie on the quantum, as those of a loft's end do, so the two are the same from any origin.
        let quanta_per_centimetre = space.length_to_host(1.0) / output.quantum();
        for (at, position) in self.positions(sheet).enumerate() {
            let snapped =
                (space.direction_to_host(position) * quanta_per_centimetre).map(nearest_whole) * output.quantum();
            let normal =
                (self.transform.rotation.inverse() * sheet.normals[at] * self.transform.scale).normalize_or(DVec3::Z);
            let tangent = self.transform.vector_to_local(DVec3::X).reject_from_normalized(normal);
            let [normal, tangent] = [normal, tangent.normalize_or(normal.any_orthonormal_vector())]
                .map(|it| space.direction_to_host(it).as_vec3() + 0.0);
            target
                .positions
                .iter_mut()
                .for_each(|stream| stream.write(at, &[(snapped - output.origin).as_vec3().into()]));
            target.normals.iter_mut().for_each(|stream| stream.write(at, &[normal.into()]));
            target.tangents.iter_mut().for_each(|stream| stream.write(at, &[tangent.extend(1.0).into()]));
            target.uv_sets[0].iter_mut().for_each(|stream| stream.write(at, &[sheet.uvs[at].into()]));
        }
        target.uv_sets[1..].iter_mut().flatten().for_each(|stream| stream.fill(0, count, [0.0; 2]));
        target.custom_data.iter_mut().flatten().for_each(|stream| stream.fill(0, count, [0.0; 4]));
        target.colors.iter_mut().for_each(|stream| stream.fill(0, count, [1.0; 4]));
        if let Some(indices) = &mut target.indices {
            self.triangles(sheet, space.reverses_triangles())
                .enumerate()
                .for_each(|(at, it)| indices.set_triangle(3 * at, it));
        }
        Ok(())
    }

    fn obstacle(&self) -> Obstacle {
        Obstacle { least_count: 1, ..Obstacle::default() }
    }

    fn center(&self) -> DVec3 {
        self.bounds.center()
    }

    fn for_each_solid(&self, _: Purpose, _: &HullSettings, visit: Visit) -> Result<()> {
        for sheet in self.sheets() {
            let (positions, triangles): (List<_>, List<_>) =
                (self.positions(sheet).collect(), self.triangles(sheet, false).collect());
            visit(PieceTag::default(), Solid::Triangles { positions: &positions, triangles: &triangles });
        }
        Ok(())
    }
}
