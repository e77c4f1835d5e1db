//! glTF's two ways to compress geometry.

use bytemuck::cast_slice_mut as lanes;
use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};

/// A vertex with every attribute that is read takes 88 bytes, and this leaves room for a skin's.
const DRACO_BYTES_PER_VERTEX: u64 = 128;

/// Decodes a Draco mesh to its indices and to the attributes that `wanted` names by their id and their width.
pub fn draco(bytes: &[u8], wanted: &[(u32, usize)], most_elements: usize) -> Result<(Vec<u32>, Vec<Vec<f32>>), String> {
    let most = most_elements as u64;
    let limits = DecodeLimits::default()
        .with_max_points(most)
        .with_max_faces(most)
        .with_max_decoded_bytes(most * DRACO_BYTES_PER_VERTEX);
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
        .map_err(|error| format!("has Draco data that cannot be decoded: {error}"))?;
    let attribute = |&(id, width): &(u32, usize)| match mesh.attribute_by_unique_id(id) {
        Some(attribute) if usize::from(attribute.num_components()) == width => {
            Ok(attribute.read_f32s(mesh.num_points(), width))
        }
        _ => Err(format!("has no Draco attribute {id} of {width} components")),
    };
    let indices = mesh.faces().iter().flatten().map(|point| point.0).collect();
    Ok((indices, wanted.iter().map(attribute).collect::<Result<_, _>>()?))
}

/// Decodes a meshopt buffer view of `count` elements. `mode` and `filter` are the extension's words.
pub fn meshopt(bytes: &[u8], mode: &str, filter: &str, count: usize, stride: usize) -> Result<Vec<u8>, String> {
    // Words are aligned for every filter.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    let is_triangles = mode == "TRIANGLES" && count.is_multiple_of(3);
    let is_sound = match (mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            vertexcodec::decode_vertex_buffer(lanes(&mut words), count, stride, bytes).is_ok()
        }
        (_, 2) if is_triangles => {
            indexcodec::decode_index_buffer::<u16>(&mut lanes(&mut words)[..count], bytes).is_ok()
        }
        (_, 4) if is_triangles => indexcodec::decode_index_buffer(&mut words, bytes).is_ok(),
        ("INDICES", 2) => indexcodec::decode_index_sequence::<u16>(&mut lanes(&mut words)[..count], bytes).is_ok(),
        ("INDICES", 4) => indexcodec::decode_index_sequence(&mut words, bytes).is_ok(),
        _ => return Err(format!("has the meshopt `mode` {mode} for {count} elements of {stride} bytes")),
    };
    if !is_sound {
        return Err("has meshopt data that is damaged or cut short".to_owned());
    }
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(lanes(&mut words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(lanes(&mut words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(lanes(&mut words)),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(lanes(&mut words)),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(lanes(&mut words)),
        ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
        _ => return Err(format!("has the meshopt `filter` {filter} for elements of {stride} bytes")),
    }
    Ok(bytemuck::cast_slice(&words)[..count * stride].to_vec())
}
