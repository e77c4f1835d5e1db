//! Hulls, triangles and instances of other bodies under one tree, and where a ray first meets them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fearless_simd::Simd;
use glam::{DMat3, DVec3, Mat3, Vec3};

use crate::base::convex::{Convex, Plane};
use crate::base::memory::List;
use crate::base::tree::Tree;
use crate::base::triangle::meet_triangle;
use crate::model::mesh::{Against, Mesh};
use crate::model::settings::Collider;
use crate::{Bounds, Transform};

/// In centimetres. A ray that runs along a face this near it still hits, so that none slips between two neighbours.
pub(super) const SKIN: f64 = 2e-3;
/// The square of the sine of the largest angle at which a ray runs along a face.
const PARALLEL: f64 = 1e-14;
/// As a share of a triangle's size, for the same reason as the skin.
const TRIANGLE_SKIN: f64 = 1e-6;

/// The points `origin + share * step`, for shares from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub origin: DVec3,
    pub step: DVec3,
}

#[derive(Clone, Copy)]
pub(super) struct RayContact {
    pub share: f64,
    /// Of any length; zero if the ray starts inside.
    pub normal: DVec3,
    pub item: usize,
}

/// The first contact so far. A tie goes to the lowest item, so the order of the search does not matter.
pub(super) struct First(RayContact);

impl First {
    #[inline(always)]
    pub(super) fn within(limit: f64) -> Self {
        Self(RayContact { share: limit, normal: DVec3::ZERO, item: usize::MAX })
    }

    #[inline(always)]
    pub(super) fn limit(&self) -> f64 {
        self.0.share
    }

    /// Returns whether it is the first now.
    #[inline(always)]
    pub(super) fn offer(&mut self, contact: RayContact) -> bool {
        let is_first = (contact.share, contact.item) < (self.0.share, self.0.item);
        if is_first {
            self.0 = contact;
        }
        is_first
    }

    #[inline(always)]
    pub(super) fn found(self) -> Option<RayContact> {
        (self.0.item != usize::MAX).then_some(self.0)
    }
}

#[derive(Debug)]
enum Item {
    Hull(Range<u32>),
    Triangle([Vec3; 3]),
    Instance { position: Vec3, to_local: Mat3, body: Arc<Body> },
}

#[derive(Debug)]
pub(crate) struct Body {
    tree: Tree,
    items: List<Item>,
    planes: List<Plane>,
}

/// It keeps everything from `origin`, which is then the body's zero.
#[derive(Default)]
pub(crate) struct BodyBuilder {
    origin: DVec3,
    boxes: List<Bounds>,
    items: List<Item>,
    planes: List<Plane>,
}

/// The inverse of a transform's rotation and scale. There is none if that is flat.
pub(super) fn inverse_of(transform: &Transform) -> Option<DMat3> {
    let inverse =
        DMat3::from_diagonal(transform.scale.recip()) * DMat3::from_quat(transform.rotation.normalize()).transpose();
    (transform.scale.abs().min_element() > 1e-9).then_some(inverse)
}

/// Holds `bounds` after `transform`.
pub(super) fn moved(bounds: &Bounds, transform: &Transform) -> Bounds {
    let reach = DMat3::from_quat(transform.rotation).abs() * (bounds.size() * transform.scale.abs() * 0.5 + SKIN);
    let center = transform.apply(bounds.center());
    Bounds { min: center - reach, max: center + reach }
}

impl BodyBuilder {
    pub(crate) fn new(origin: DVec3) -> Self {
        Self { origin, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    fn push(&mut self, item: Item, Bounds { min, max }: Bounds) {
        self.items.push(item);
        self.boxes.push(Bounds { min: min - self.origin, max: max - self.origin });
    }

    pub(crate) fn add_hull(&mut self, convex: &Convex) {
        let (first, origin) = (self.planes.len() as u32, self.origin);
        let shifted = |&Plane { normal, offset }: &Plane| Plane { normal, offset: offset - normal.dot(origin) };
        self.planes.extend(convex.planes.iter().map(shifted));
        self.push(Item::Hull(first..self.planes.len() as u32), convex.bounds());
    }

    pub(crate) fn add_triangles(&mut self, positions: &[DVec3], triangles: &[[u32; 3]]) {
        for corners in triangles.iter().map(|triangle| triangle.map(|corner| positions[corner as usize])) {
            self.push(Item::Triangle(corners.map(|corner| (corner - self.origin).as_vec3())), Bounds::around(corners));
        }
    }

    pub(super) fn add_instance(&mut self, body: &Arc<Body>, transform: &Transform) {
        if let Some(inverse) = inverse_of(transform) {
            let (position, to_local) = ((transform.position - self.origin).as_vec3(), inverse.as_mat3());
            self.push(Item::Instance { position, to_local, body: body.clone() }, moved(&body.bounds(), transform));
        }
    }

    pub(crate) fn finish(mut self) -> Body {
        self.items.shrink_to_fit();
        self.planes.shrink_to_fit();
        Body { tree: Tree::new(self.boxes.iter().copied()), items: self.items, planes: self.planes }
    }
}

/// Clips the line by each plane (Cyrus and Beck, 1978). One that starts on the surface and leaves does not hit.
#[inline(always)]
fn meet_hull(planes: &[Plane], line: Line, limit: f64) -> Option<(f64, DVec3)> {
    let (mut enter, mut exit, mut entered) = (f64::NEG_INFINITY, f64::INFINITY, 0);
    let parallel = PARALLEL * line.step.length_squared();
    for (index, plane) in planes.iter().enumerate() {
        let (depth, rise) = (plane.offset - plane.normal.dot(line.origin), plane.normal.dot(line.step));
        if rise * rise <= parallel {
            if depth < -SKIN {
                return None;
            }
            continue;
        }
        let share = depth / rise;
        let (entering, leaving) = if rise < 0.0 { (share, f64::INFINITY) } else { (f64::NEG_INFINITY, share) };
        entered = if entering > enter { index } else { entered };
        enter = if entering > enter { entering } else { enter };
        exit = if leaving < exit { leaving } else { exit };
    }
    if enter > exit || enter > limit {
        return None;
    }
    if enter >= 0.0 {
        return Some((enter + 0.0, planes[entered].normal));
    }
    (exit * line.step.length() > SKIN).then_some((0.0, DVec3::ZERO))
}

/// A mesh's bodies: those of its collision hulls, its sight hulls, its box and its triangles.
#[derive(Default)]
struct MeshBodies([OnceLock<Arc<Body>>; 4]);

impl Mesh {
    /// Gives what rays meet in each instance. `collider` is from [`Self::collider`].
    pub(super) fn body(&self, against: Against, collider: Collider) -> &Arc<Body> {
        let which = match collider {
            Collider::Hulls => usize::from(against == Against::Sight && self.has_sight_levels()),
            Collider::Box => 2,
            Collider::Triangles => 3,
        };
        self.derived.get::<MeshBodies>().0[which].get_or_init(|| {
            let mut body = BodyBuilder::default();
            if collider == Collider::Triangles {
                let (positions, triangles) = self.finest_triangles();
                body.add_triangles(&positions, &triangles);
            } else {
                self.convex_hulls(against, collider).into_iter().for_each(|hull| body.add_hull(&hull.convex));
            }
            Arc::new(body.finish())
        })
    }
}

impl Body {
    pub(super) fn bounds(&self) -> Bounds {
        self.tree.bounds
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Without the bodies of its instances, which their meshes share.
    pub(super) fn byte_count(&self) -> usize {
        self.tree.byte_count() + size_of_val(&self.items[..]) + size_of_val(&self.planes[..])
    }

    #[inline(always)]
    fn meet<S: Simd>(&self, simd: S, item: usize, line: Line, limit: f64) -> Option<(f64, DVec3)> {
        match &self.items[item] {
            Item::Hull(planes) => meet_hull(&self.planes[planes.start as usize..planes.end as usize], line, limit),
            Item::Triangle(corners) => {
                let met = meet_triangle(corners.map(Vec3::as_dvec3), line.origin, line.step, |_| TRIANGLE_SKIN);
                met.filter(|&(share, _)| share >= 0.0)
            }
            Item::Instance { position, to_local, body } => {
                let to_local = to_local.as_dmat3();
                let line = Line { origin: to_local * (line.origin - position.as_dvec3()), step: to_local * line.step };
                let (share, normal) = match body.items[..] {
                    [Item::Hull(_)] => meet_hull(&body.planes, line, limit)?,
                    _ => body.cast(simd, line, limit).map(|contact| (contact.share, contact.normal))?,
                };
                Some((share, to_local.transpose() * normal))
            }
        }
    }

    pub(super) fn cast<S: Simd>(&self, simd: S, line: Line, limit: f64) -> Option<RayContact> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut first = First::within(limit);
                self.tree.trace(
                    simd,
                    line.origin,
                    line.step,
                    SKIN,
                    limit,
                    #[inline(always)]
                    |item| {
                        if let Some((share, normal)) = self.meet(simd, item, line, first.limit()) {
                            first.offer(RayContact { share, normal, item });
                        }
                        first.limit()
                    },
                );
                first.found()
            },
        )
    }
}
