//! Meshes with triangles, and baked geometry as plain lists.

use std::sync::Arc;

use splinelay_core::geometry::*;

use crate::support::*;

/// A box with flat faces, UVs and tangents.
pub fn box_part(min: DVec3, max: DVec3, slot: u32) -> MeshPart {
    let mut part = MeshPart { slot, uv_sets: vec![vec![]], ..MeshPart::default() };
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let (normal, across) = (DVec3::AXES[axis] * side, DVec3::AXES[(axis + 1) % 3]);
        let first = part.positions.len() as u32;
        for [u, v] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            let corner = (min + max + (normal + across * u + normal.cross(across) * v) * (max - min)) / 2.0;
            part.positions.push(corner.as_vec3().into());
            part.normals.push(normal.as_vec3().into());
            part.tangents.push(across.as_vec3().extend(1.0).into());
            part.uv_sets[0].push([u as f32, v as f32]);
        }
        part.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    part
}

pub fn box_def(size: DVec3) -> MeshDef {
    MeshDef { bounds: None, parts: vec![box_part(-size / 2.0, size / 2.0, 0)], ..block_def(1.0) }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    pub material: Handle,
    pub lod: u32,
    /// With the chunk's origin added.
    pub positions: Vec<DVec3>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub colors: Vec<[f32; 4]>,
    pub uvs: [Vec<[f32; 2]>; 2],
    pub indices: Vec<u32>,
}

impl Triangles {
    pub fn corners(&self) -> impl Iterator<Item = [usize; 3]> {
        self.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| index as usize))
    }

    pub fn volume(&self) -> f64 {
        let at = |vertex: usize| self.positions[vertex] - self.positions[0];
        self.corners().map(|[a, b, c]| at(a).dot(at(b).cross(at(c))) / 6.0).sum()
    }
}

pub fn plan(layout: &Arc<Layout>, contents: Contents, previous: Option<&Geometry>) -> Geometry {
    Geometry::plan(layout, GeometrySettings { contents, space: None }, previous, &Serial).unwrap()
}

/// Writes one chunk, and checks what must hold of every one.
pub fn write_chunk(geometry: &Geometry, chunk: usize) -> Vec<Triangles> {
    let Chunk { origin, bounds, .. } = geometry.chunks()[chunk];
    let write = |(primitive, sizes): (usize, &Primitive)| {
        let count = sizes.vertex_count;
        let mut positions = vec![[f32::NAN; 3]; count];
        let mut out = Triangles {
            material: sizes.material,
            lod: sizes.lod,
            positions: Vec::new(),
            normals: positions.clone(),
            tangents: vec![[f32::NAN; 4]; count],
            colors: vec![[f32::NAN; 4]; count],
            uvs: [vec![[f32::NAN; 2]; count], vec![[f32::NAN; 2]; count]],
            indices: vec![u32::MAX; sizes.index_count],
        };
        let [first_uvs, second_uvs] = out.uvs.each_mut().map(|set| Some(Stream::packed(set)));
        let target = Target {
            custom_data: Default::default(),
            chunk,
            primitive,
            positions: Some(Stream::packed(&mut positions)),
            normals: Some(Stream::packed(&mut out.normals)),
            tangents: Some(Stream::packed(&mut out.tangents)),
            colors: Some(Stream::packed(&mut out.colors)),
            uv_sets: [first_uvs, second_uvs, None, None],
            indices: Some(Indices::wide(&mut out.indices)),
        };
        geometry.write(vec![target], &Serial).unwrap();
        out.positions = positions.into_iter().map(|position| origin + widen(position)).collect();

        assert!(out.indices.iter().all(|&index| (index as usize) < count));
        for vertex in 0..count {
            assert_near(out.positions[vertex].clamp(bounds.min, bounds.max), out.positions[vertex], 0.01);
            let [x, y, z, sign] = out.tangents[vertex];
            assert_close(widen(out.normals[vertex]).length(), 1.0, 1e-4);
            assert_close(widen([x, y, z]).length() * f64::from(sign.abs()), 1.0, 1e-4);
            assert!(out.uvs[0][vertex][1].is_finite() && out.colors[vertex][3].is_finite());
        }
        out
    };
    geometry.chunks()[chunk].primitives().iter().enumerate().map(write).collect()
}

pub fn write_all(geometry: &Geometry) -> Vec<Triangles> {
    (0..geometry.chunks().len()).flat_map(|chunk| write_chunk(geometry, chunk)).collect()
}

pub fn bake(scene: &Scene) -> Vec<Triangles> {
    write_all(&plan(&scene.build(), Contents::Merged, None))
}
