//! The readers that only the command has, so that an engine's library does not grow by them.

/// An error is the rest of a sentence about the file.
type Decoded<T> = Result<T, String>;
/// The JSON, and its one buffer.
type Gltf = (String, Vec<u8>);
/// The indices, and the numbers of each attribute.
type Triangles = (Vec<u32>, Vec<Vec<f32>>);
/// The id of a Draco attribute, and how many numbers it has for each vertex.
type Attribute = (u32, usize);
/// The width and the height, and RGBA bytes.
type Picture = ([u32; 2], Vec<u8>);
/// The columns and rows; the samples, with NaN in holes; and the values of black and of white.
type Heights = ([usize; 2], Vec<f32>, [f64; 2]);
/// Unpacks a buffer view. `mode` and `filter` are the extension's words.
type Meshopt = fn(bytes: &[u8], mode: &str, filter: &str, count: usize, stride: usize) -> Decoded<Vec<u8>>;

/// The crate `splinelay-decoders` has a function for each field. They share only the standard library's types.
#[derive(Clone, Copy, Debug)]
pub struct Decoders {
    /// Restates an FBX file as glTF.
    pub fbx: fn(bytes: &[u8], most_triangles: usize) -> Decoded<Gltf>,
    pub draco: fn(bytes: &[u8], wanted: &[Attribute], most_elements: usize) -> Decoded<Triangles>,
    pub meshopt: Meshopt,
    /// Decodes a JPEG, WebP, TGA or BMP file.
    pub picture: fn(bytes: &[u8], most_pixels: usize) -> Decoded<Picture>,
    /// Decodes a TIFF or an EXR file.
    pub heights: fn(bytes: &[u8], most_samples: usize) -> Decoded<Heights>,
}

/// Stands in for the command's, and says why each file is refused.
impl Default for Decoders {
    fn default() -> Self {
        fn refuse<T>(what: &str, cure: &str) -> Decoded<T> {
            Err(format!("{what}, which only the `splinelay` command reads; {cure}"))
        }
        Self {
            fbx: |_, _| refuse("is an FBX file", "export it as glTF"),
            draco: |_, _, _| refuse("has Draco compression", "export it without"),
            meshopt: |_, _, _, _, _| refuse("has meshopt compression", "export it without"),
            picture: |_, _| refuse("needs the pixels of a JPEG, WebP, TGA or BMP file", "save it as a PNG"),
            heights: |_, _| refuse("is a TIFF or EXR file", "save it as a PNG or as raw samples"),
        }
    }
}
