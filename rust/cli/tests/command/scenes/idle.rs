//! Settings that do nothing, and names that mean nothing.

use super::*;

#[test]
fn a_setting_that_does_nothing_is_named_with_its_line_and_its_cure() {
    let report = line(
        r#"lofts = [{ profile = [[-100, 0], [100, 0]], ring_count = 40 }]
        clear.height = 900
        layers = [
          { mesh = "slab", rotation = { yaw = 20, roll = 5 }, material_ranges = [{ materials = ["rust"] }] },
          { mode = "line", twist = 1, first = "post", pieces = ["post", { mesh = "slab", tag = "a" }] },
        ]"#,
    )
    .report();
    let warnings = &report["warnings"];
    let keys = "clear.height lofts[0].ring_count layers[0].rotation.yaw layers[0].material_ranges[0].materials \
                layers[1].twist layers[1].pieces[1].tag";
    assert_eq!(words(warnings, "/key").replace("splines[0].", ""), keys);
    assert_eq!(words(warnings, "/code"), ["setting_ignored"; 6].join(" "));
    let cure =
        "loft 0: `ring_count` does nothing, because it is only for the ring mode count; set `ring_mode` to count";
    assert_eq!(warnings[1]["message"], cure);
}

#[test]
fn a_misspelt_zone_gets_a_suggestion_and_a_preset_may_name_what_the_spline_lacks() {
    let project = line(
        r#"preset = "a.toml"
        zones.tunnel = [{ from = 100, to = 900 }]
        layers = [{ name = "posts", only = "tunel" }, { mesh = "slab", except = ["Tunnel", "bridge"] }]"#,
    );
    project.write("a.toml", "[[layers]]\nname = 'posts'\nmesh = 'post'\nexcept = ['bridge', 'gate']");
    let warnings = &project.report()["warnings"];
    assert_eq!(words(warnings, "/code"), "unknown_zone unknown_zone");
    assert_eq!(words(warnings, "/key"), "splines[0].layers[0].only splines[0].layers[1].except");
    assert_eq!(words(warnings, "/message").matches("did you mean `tunnel`?").count(), 2);
}
