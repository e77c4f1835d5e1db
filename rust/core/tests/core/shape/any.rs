//! What holds for every kind, with any parameters.

use fastrand::Rng;
use splinelay_core::shape::{Form, KINDS, Kind, MAX_STEPS, Parameter, Unit};

use super::*;
use crate::determinism::add;

fn generators() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().filter(|kind| kind.is_generator)
}

/// Over orders of magnitude, up to `spread` times the default each way.
fn any_value(rng: &mut Rng, parameter: &Parameter, spread: f64) -> f64 {
    let Parameter { least, most, default, .. } = *parameter;
    let value = match (parameter.unit, parameter.name()) {
        (Unit::Flag, _) => return f64::from(rng.bool()),
        (_, "seed") => return rng.u32(..).into(),
        (Unit::Angle, _) => (rng.f64() * 2.0 - 1.0) * most.min(400.0),
        _ if most <= 3.0 => least + (most - least) * rng.f64(),
        // Not 1 cm beside 1 km: the tip of such an ellipse is sharper than a layout resolves.
        (unit, _) if (least == 0.0 || unit == Unit::Count) && rng.u8(..10) == 0 => least,
        (unit, _) => {
            let spread = if unit == Unit::Length { spread } else { 4.0 };
            let sign = if least < 0.0 && rng.bool() { -1.0 } else { 1.0 };
            sign * default[0].max(1.0) * libm::pow(spread, rng.f64() * 2.0 - 1.0)
        }
    };
    (if parameter.unit == Unit::Count { value.round() } else { value }).clamp(least, most)
}

fn any_step(rng: &mut Rng, kind: &'static Kind, spread: f64) -> Step {
    let mut step = Step::of(kind);
    for parameter in kind.parameters {
        let count = match (parameter.form, parameter.name()) {
            (Form::List, "at" | "sides") => rng.usize(0..5),
            (Form::One | Form::List, _) => 1,
            (Form::Pair, _) => 2,
            (Form::Triple, _) => 3,
        };
        let mut values: Vec<_> = (0..count).map(|_| any_value(rng, parameter, spread)).collect();
        match parameter.name() {
            "sharp" => values[0] = 0.0,
            "corner_radius" => values[0] = values[0].max(1.0),
            _ => {}
        }
        step.set(parameter.name(), &values).unwrap();
    }
    step
}

fn describe(steps: &[Step]) -> String {
    let values = |step: &Step| format!("{step:?}").rsplit("values").next().unwrap().to_owned();
    steps.iter().map(|step| format!("{}{}", step.kind.name(), values(step))).collect()
}

#[test]
fn any_parameters_give_a_smooth_shape_or_an_error_that_names_the_step() {
    for kind in generators() {
        let mut made = 0;
        for seed in 0..150 {
            let steps = [any_step(&mut Rng::with_seed(seed), kind, if seed % 2 == 0 { 3.0 } else { 100.0 })];
            match Shape::default().run(&steps, &World::default(), None) {
                Ok((shape, _)) => {
                    assert_smooth(&shape, &describe(&steps));
                    made += 1;
                }
                Err(error) => assert!(error.field.starts_with("steps[0]"), "{error}"),
            }
        }
        assert!(made >= 25, "only {made} of {} were made", kind.name());
    }
}

#[test]
fn any_loops_in_any_shape_are_smooth_and_so_is_the_result_resampled() {
    for (kind, seed) in generators().flat_map(|kind| (0..12).map(move |seed| (kind, seed))) {
        let mut first = Step::of(kind);
        first.set("sharp", &[0.0]).ok();
        let loops = any_step(&mut Rng::with_seed(seed), Step::new("insert_loops").unwrap().kind, 4.0);
        let steps = [first, loops, step("distribute", &[("points", &[300.0])])];
        for steps in [&steps[..2], &steps] {
            assert_smooth(&Shape::default().run(steps, &World::default(), None).unwrap().0, &describe(steps));
        }
    }
}

#[test]
fn each_parameter_at_each_limit_gives_a_valid_spline_or_an_error() {
    for kind in KINDS {
        for (parameter, is_most) in kind.parameters.iter().flat_map(|parameter| [(parameter, false), (parameter, true)])
        {
            let (mut step, limit) = (Step::of(kind), if is_most { parameter.most } else { parameter.least });
            step.set(parameter.name(), &vec![limit; parameter.default.len()]).unwrap();
            match make("ellipse", &[]).run(&[step], &World::default(), None) {
                Ok((shape, _)) => Spline::new(&World::default()).set_points(&shape.points).unwrap(),
                Err(error) => assert!(error.field.starts_with("steps[0]"), "{error}"),
            }
        }
    }
}

#[test]
fn the_table_describes_every_parameter_and_refuses_what_is_outside_it() {
    for (kind, parameter) in KINDS.iter().flat_map(|kind| kind.parameters.iter().map(move |each| (kind, each))) {
        let (mut step, name, count) = (Step::of(kind), parameter.name(), parameter.default.len());
        assert!([kind.description(), parameter.description()].iter().all(|text| text.ends_with('.')));
        step.set(name, parameter.default).unwrap();
        for bad in [f64::NAN, parameter.least - 1.0, parameter.most + 1.0] {
            assert_eq!(step.set(name, &vec![bad; count]).unwrap_err().field, name);
        }
        assert!(step.set(name, &[parameter.least; 257]).is_err());
    }
    assert!(Step::new("circle").unwrap_err().message.starts_with("expected one of line, ellipse, "));
    let mut ellipse = Step::new("ellipse").unwrap();
    assert_eq!(ellipse.set("points", &[7.5]).unwrap_err().to_string(), "points: expected a whole number, found 7.5");
    assert_eq!(ellipse.set("radius", &[]).unwrap_err().to_string(), "radius: expected one value or two, found 0");
    assert!(refusal(&Shape::default(), &vec![ellipse; MAX_STEPS + 1]).starts_with("steps: expected at most 64"));
}

#[test]
fn a_generator_overwrites_the_steps_before_it_unless_one_is_off() {
    let mut steps = [step("tilt", &[]), step("line", &[]), step("ellipse", &[]), step("tilt", &[])];
    let (shape, warnings) = Shape::default().run(&steps, &World::default(), None).unwrap();
    assert_eq!(shape, run(&Shape::default(), &steps[2..]));
    assert_eq!(
        warnings.iter().map(|each| (each.code, each.step)).collect::<Vec<_>>(),
        [0, 1].map(|i| (WarningCode::StepOverwritten, i))
    );
    assert_eq!(warnings[1].message, "step 1 (line): step 2 (ellipse) replaces all its points");

    [steps[0].enabled, steps[2].enabled, steps[3].enabled] = [false; 3];
    assert_eq!(run(&Shape::default(), &steps), make("line", &[]));
}

#[test]
fn a_host_gets_the_same_shape_in_its_own_axes_and_units() {
    let world = World::new(WorldSettings { space: Space::GLTF, ..WorldSettings::default() }).unwrap();
    let steps = [step("roller_coaster", &[]), step("insert_loops", &[])];
    let (ours, theirs) = (run(&Shape::default(), &steps), Shape::default().run(&steps, &world, None).unwrap().0);
    let scene = Scene { world: world.clone(), ..Scene::new(theirs.points).closed() };
    let (ours, theirs) = (lay_out(&ours), scene.build());
    for distance in stations(&ours, 50) {
        let found = Space::GLTF.transform_from_host(&theirs.transform_at(distance / 100.0).unwrap());
        assert_near(found.position, position(&ours, distance), 1e-3);
        assert_same_rotation(found.rotation, ours.transform_at(distance).unwrap().rotation, 1e-5);
    }

    // A point without an id takes one from the bits of its position.
    let awkward = open((1..200).map(|i| Point::at(DVec3::splat(f64::from(i) / 7.0))).collect());
    let tilted = awkward.run(&[step("tilt", &[])], &world, None).unwrap().0;
    assert!(tilted.points.iter().zip(&awkward.points).all(|(new, old)| new.position == old.position));
}

#[test]
fn every_computer_gives_the_same_bits() {
    let hash = &mut 0xcbf2_9ce4_8422_2325;
    for kind in generators() {
        let steps = [Step::of(kind), step("insert_loops", &[("at", &[0.3])]), step("distribute", &[])];
        for point in (1..=3).flat_map(|count| run(&Shape::default(), &steps[..count]).points) {
            let vectors = [Some(point.position), point.arrive, point.leave, point.up];
            add(hash, &vectors.map(|vector| vector.unwrap_or_default().to_array()));
            add(hash, &[point.id, (point.roll + 0.0).to_bits()]);
        }
    }
    assert_eq!(*hash, 16_263_258_997_051_634_269);
}
