//! Where the picture is taken from, and where the sun stands. The world is glTF's: metres, Y up, right-handed.

use glam::{DAffine3, DMat3, DVec2, DVec3};

/// The distance of the picture plane, in half heights of the picture.
const OVERVIEW_FOCAL_LENGTH: f64 = 3.6;
const CLOSE_FOCAL_LENGTH: f64 = 2.0;
/// The part of the picture that an overview fills.
const FILL: f64 = 0.94;

/// The axes of a view: X to the right, Y down and Z ahead.
pub fn view_axes(ahead: DVec3, up: DVec3) -> DMat3 {
    let right = ahead.cross(up).normalize_or(ahead.any_orthonormal_vector());
    DMat3::from_cols(right, ahead.cross(right), ahead)
}

/// The view along a heading and a pitch in degrees, which mean what they do in a scene file.
pub fn axes_toward(yaw: f64, pitch: f64) -> DMat3 {
    let (heading, tilt) = (DVec2::from_angle(yaw.to_radians()), DVec2::from_angle(pitch.to_radians()));
    let level = DVec3::new(heading.x, 0.0, heading.y);
    view_axes(level * tilt.x + DVec3::Y * tilt.y, DVec3::Y * tilt.x - level * tilt.y)
}

/// Over the viewer's left shoulder, so that shadows fall where they are seen.
pub fn sun_axes(view: &DMat3) -> DMat3 {
    let view_yaw = view.x_axis.z.atan2(view.x_axis.x).to_degrees() - 90.0;
    axes_toward(view_yaw + 62.0, -46.0)
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: DVec3,
    pub axes: DMat3,
    focal_length: f64,
}

impl Camera {
    /// Looks along the spline at `place`, from `height` above it and a little behind.
    pub fn following(place: DVec3, ahead: DVec3, up: DVec3, height: f64) -> Self {
        let axes = view_axes((ahead * 5.0 - up).normalize(), up);
        Self { eye: place + (up - ahead * 2.0) * height, axes, focal_length: CLOSE_FOCAL_LENGTH }
    }

    /// Keeps the horizon level. Straight up or down, +X is to the right, as on a map.
    pub fn looking(eye: DVec3, target: DVec3) -> Self {
        let way = target - eye;
        let level = way.x.hypot(way.z);
        let yaw = if level > 1e-9 * way.y.abs() { way.z.atan2(way.x).to_degrees() } else { -90.0 };
        Self { eye, axes: axes_toward(yaw, way.y.atan2(level).to_degrees()), focal_length: CLOSE_FOCAL_LENGTH }
    }

    pub fn view_from_world(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.axes, self.eye).inverse()
    }

    pub fn focal_length_in_samples(&self, height: usize) -> f64 {
        self.focal_length * height as f64 / 2.0
    }
}

/// Finds the nearest camera that sees all of a stream of points. The four sides of its pyramid have known normals,
/// so it is enough to push each out as far as the points reach.
pub struct Framing {
    axes: DMat3,
    /// Half the width and half the height of the picture, at a depth of one.
    spread: DVec2,
    /// The most of ±x − spread·z and ±y − spread·z.
    reach: [DVec2; 2],
}

impl Framing {
    pub fn new(axes: DMat3, aspect: f64) -> Self {
        Self { axes, spread: DVec2::new(aspect, 1.0) * FILL / OVERVIEW_FOCAL_LENGTH, reach: [DVec2::NEG_INFINITY; 2] }
    }

    pub fn include(&mut self, point: DVec3) {
        let seen = self.axes.transpose() * point;
        self.reach[0] = self.reach[0].max(seen.truncate() - self.spread * seen.z);
        self.reach[1] = self.reach[1].max(-seen.truncate() - self.spread * seen.z);
    }

    pub fn camera(&self) -> Camera {
        let [positive, negative] = self.reach;
        let depth = (-(positive + negative) / (2.0 * self.spread)).min_element();
        let eye = self.axes * ((positive - negative) / 2.0).extend(depth);
        Camera {
            eye: if eye.is_finite() { eye } else { DVec3::ZERO },
            axes: self.axes,
            focal_length: OVERVIEW_FOCAL_LENGTH,
        }
    }
}
