//! Bridges and tunnels: zones by height, piers and holes.

use super::*;
use crate::lofts::outline;
use crate::triangles::{box_def, plan, write_all};

/// Gives a valley 20 m deep at -25 m, and a ridge 20 m high at 25 m, with slopes of 45°.
fn valley_and_ridge() -> Hill {
    let peak = |x: f64| (2000.0 - x.abs()).max(0.0);
    Hill::new(161, 100.0, |x, _| peak(x - 2500.0) - peak(x + 2500.0))
}

fn with_structures() -> Route {
    let zone = |name: &str, rule| Zone { name: name.into(), rule, ..Zone::default() };
    let mut route = Route::straight(0.0).shaping(Earthworks {
        zones: ZoneFilter { except: vec!["bridge".into(), "tunnel".into()], ..ZoneFilter::default() },
        holes: vec!["tunnel".into()],
        cut_slope: 60.0,
        fill_slope: 60.0,
        ..Earthworks::default()
    });
    route.road.zones = vec![
        zone("bridge", ZoneRule { above_ground: Some(600.0), ..ZoneRule::default() }),
        zone("tunnel", ZoneRule { below_ground: Some(1000.0), ..ZoneRule::default() }),
    ];
    let mut lining = outline(&[[-400.0, 0.0], [-400.0, 500.0], [400.0, 500.0], [400.0, 0.0]]);
    lining.sections.zones.only.push("tunnel".into());
    route.road.lofts.push(lining);
    route
}

#[test]
fn zones_find_where_the_path_is_above_and_below_the_base_and_leave_it_alone() {
    let hill = valley_and_ridge();
    let (level, spline) = with_structures().build_on(&hill);
    for (name, wanted) in [("bridge", [1100.0, 3900.0]), ("tunnel", [6500.0, 8500.0])] {
        let [found] = stretches(spline.layout(), name)[..] else { panic!("expected one {name}") };
        assert_near(DVec2::from(found).extend(0.0), DVec2::from(wanted).extend(0.0), 2.0);
    }
    let shaped = heights(&level, hill.whole());
    let along = [-4000.0, -2500.0, 1400.0, 2800.0].map(|x| shaped[hill.index(DVec2::X * x)]);
    assert_eq!([along[0], along[1], along[2]], [-5.0, -2000.0, -5.0]);
    assert!(along[3] > 900.0);
}

#[test]
fn holes_open_a_tunnels_mouths_and_nothing_else() {
    let hill = valley_and_ridge();
    let (level, _) = &with_structures().build_on(&hill);
    let (shaped, mut holes) = (heights(level, hill.whole()), vec![9; hill.base.len()]);
    let target = TerrainTarget { window: hill.whole(), holes: Some(&mut holes), ..TerrainTarget::default() };
    level.shaped_terrain(None).unwrap().shape(vec![target], &[], &Serial).unwrap();

    let mut crossings = 0;
    for at in (1500..3500).step_by(7).flat_map(|x| (-390..390).step_by(13).map(move |y| DVec2::new(x.into(), y.into())))
    {
        if (10.0..490.0).contains(&hill.surface(&shaped, at)) {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|way| at + DVec2::from(way) * 50.0);
            assert!(corners.iter().any(|&corner| holes[hill.index(corner)] == 1), "the ground is in the way at {at}");
            crossings += 1;
        }
    }
    assert!(crossings > 1000);
    for at in hill.whole().samples().map(|sample| hill.place(sample)).filter(|&at| holes[hill.index(at)] != 0) {
        assert!(at.y.abs() <= 450.0 && (400.0..=1000.0).contains(&(at.x - 2500.0).abs()), "a hole at {at}");
    }
}

fn piers(ground: Ground) -> Arc<Layout> {
    let mut route = with_structures();
    route.land.terrain.as_mut().unwrap().mode = EarthworksMode::Cut;
    let mut def = box_def(dvec3(100.0, 100.0, 200.0));
    // A second box lies within the first, and so gives the mesh vertices 50 cm from each end.
    let [low, high] =
        [f64::min, f64::max].map(|pick| def.parts[0].positions.iter().map(|at| f64::from(at[2])).reduce(pick).unwrap());
    def.parts.push(crate::triangles::box_part(dvec3(-20.0, -20.0, low + 50.0), dvec3(20.0, 20.0, high - 50.0), 0));
    let layer = Layer { mesh: mesh(def), ground: Some(ground), offset: DVec3::Z * -30.0, ..line(100.0) };
    route.road.scene.layers.push(only("bridge", Layer { spacing: 500.0, ..layer }));
    route.build_on(&valley_and_ridge()).1.layout().clone()
}

#[test]
fn a_pier_hangs_from_the_path_and_stands_on_the_ground() {
    let stretched = Ground { stretch: true, ..Ground::default() };
    for (ground, kept) in [(stretched, None), (Ground { keep_top: 50.0, keep_bottom: 50.0, ..stretched }, Some(50.0))] {
        let layout = piers(ground);
        assert_eq!(layout.groups().map(|group| group.needs_baking).collect::<Vec<_>>(), [kept.is_some()]);
        let surfaces = write_all(&plan(&layout, geometry::Contents::Merged, None));
        let vertices: Vec<_> = surfaces.iter().flat_map(|surface| &surface.positions).collect();
        let pier = instances(&layout).into_iter().find(|pier| (-2300.0..-1700.0).contains(&pier.position.x)).unwrap();
        let ends = |half_width: f64| {
            let own = vertices
                .iter()
                .filter(|at| (at.x - pier.position.x).abs() < 60.0 && (at.y.abs() - half_width).abs() < 1.0);
            [f64::min, f64::max].map(|pick| own.clone().map(|at| at.z).reduce(pick).unwrap())
        };
        // Its lower edge is toward the valley's bottom, and must not float.
        let ([foot, top], wanted) = (ends(50.0), pier.position.x - 50.0 + 500.0);
        assert_close(top, -30.0, 0.01);
        assert!((wanted - 101.0..=wanted + 1.0).contains(&foot), "{foot} {wanted}");
        let (inner, each) = (ends(20.0), kept.unwrap_or((top - foot) / 4.0));
        assert_close(inner[0], foot + each, 0.05);
        assert_close(inner[1], top - each, 0.05);
    }
}
