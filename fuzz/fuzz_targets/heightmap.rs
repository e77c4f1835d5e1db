//! A heightmap of any format. A raw one's first byte chooses its type and how its samples are scaled.
#![no_main]

use splinelay_fuzz::{check, write};

const TYPES: [&str; 8] = ["u8", "u16le", "u16be", "i16be", "i32le", "f32le", "f32be", "f64le"];
const SCALES: [&str; 4] =
    ["height_range = [-100, 100]", "", "sample_unit = 0.01", "sample_unit = 1\nheight_range = [0, 500]"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (name, keys, bytes) = match input {
        [] => return,
        [0x89, b'P', ..] => ("a.png", SCALES[0].to_owned(), input),
        [b'I', b'I', ..] | [b'M', b'M', ..] | [0x76, 0x2f, ..] => ("a.tif", SCALES[input.len() % 4].to_owned(), input),
        [choice, samples @ ..] => {
            let (kind, scale) = (TYPES[usize::from(choice % 8)], SCALES[usize::from(choice / 8 % 4)]);
            ("a.raw", format!("sample_type = '{kind}'\n{scale}"), samples)
        }
    };
    write(name, bytes);
    let scene = format!(
        "[ground]
        heightmap = '{name}'
        size = [400, 300]
        {keys}
        [[splines]]
        points = [[-50, 0, 0], [400, 300, 0]]
        actors = [{{ class = 'post', step = 20, ground.tilt = 'normal' }}]"
    );
    check::scene(&write("scene.toml", scene));
});
