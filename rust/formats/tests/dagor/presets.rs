//! The preset that a class prints is the class that the C ABI sets.

use std::fs;

use splinelay_core::Serial;
use splinelay_core::settings::{Handle, Loft};
use splinelay_formats::Inputs;
use splinelay_formats::scene::{Scene, SceneOptions};

use crate::{EVERY_KEY, class};

const SCENE: &str = r#"
meshes = { post = { box = [10, 10, 100] }, panel = { box = [250, 5, 100] } }
[[splines]]
preset = "preset.toml"
points = [[0, 0, 0], [3000, 500, 100], [5000, 0, 0]]
"#;

const WITH_WARNINGS: &str = "obj_generate{ useLoftSegs:b=yes; cableRadius:p2=0.02,0.005; object{ name:t=post; } }
obj_generate{ orientation:t=normal; colliders{} genTagSeq:t=xy; object{ name:t=post; genTag:t=x; } }
obj_generate{ tightFenceOrient:b=yes; object{ name:t=panel; widthAdd:r=0.1; } }
loft{ matName:t='#::delaunay_pt_cloud'; shape{ pt:p2=0,0; pt:p2=1,0; } }";

#[test]
fn the_printed_preset_reads_back_as_the_typed_class() {
    let class = class(&format!("{EVERY_KEY}{WITH_WARNINGS}")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    fs::write(&path, SCENE).unwrap();
    fs::write(folder.path().join("preset.toml"), class.to_toml()).unwrap();
    let scene = Scene::open(&path, &SceneOptions::default(), &mut Inputs::default(), &Serial).unwrap();
    let spline = &scene.splines[0];

    let meshes = || spline.layers.iter().flat_map(|layer| &layer.pieces).filter_map(|piece| piece.mesh.clone());
    let layers = crate::layers(&class, |name| meshes().find(|mesh| scene.assets.mesh(mesh.handle()).name == name));
    assert_eq!(spline.layers.len(), layers.len());
    spline.layers.iter().zip(&layers).for_each(|(read, typed)| assert_eq!(read, typed));
    assert_eq!(spline.clearing, class.clearing);

    // A scene numbers materials in its own way, and gives a loft that fades see-through twins of them.
    let number = |name: &str| {
        ["asphalt", "gravel"].iter().position(|known| name.starts_with(known)).map_or(0, |i| 1 + i as Handle)
    };
    let renumber = |handle: Handle| if handle == 0 { 0 } else { number(&scene.assets.material(handle).name) };
    assert_eq!(spline.lofts.len(), 3);
    for (read, typed) in spline.lofts.iter().zip(class.to_preset().style.lofts) {
        let mut read = Loft { material: renumber(read.material), ..read.clone() };
        read.groups.iter_mut().for_each(|group| group.material = renumber(group.material));
        assert_eq!(read, typed);
    }
}
