//! A glTF file and its `a.bin`, a GLB, or else a heightmap.
#![no_main]

use splinelay_formats::Inputs;
use splinelay_formats::model::{Model, Pick};
use splinelay_fuzz::{check, mutate_as_text, split, write};

mutate_as_text!();

fn mesh(input: &[u8]) {
    let (document, buffer) = split(input);
    write("a.bin", buffer);
    let (path, node) = (write("a.gltf", document), input.len().is_multiple_of(4).then_some("rock"));
    if let Some(model) = check::accepted(Model::read(&path, Pick { node, own_origin: true }, &mut Inputs::default())) {
        model.parts.iter().for_each(check::part);
        check::mesh_in_scene("a.gltf");
    }
}

fn heightmap(name: &str, input: &[u8]) {
    write(name, input);
    let scene = format!(
        "ground = {{ heightmap = '{name}', size = [400, 300], height_range = [-100, 100] }}
        [[splines]]
        points = [[-50, 0, 0], [400, 300, 0]]
        actors = [{{ class = 'post', step = 20, ground.tilt = 'normal' }}]"
    );
    check::scene(&write("scene.toml", scene));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input.first() {
    Some(b'{' | b'g') => mesh(input),
    Some(0x89) => heightmap("a.png", input),
    _ => heightmap("a.r16", input),
});
