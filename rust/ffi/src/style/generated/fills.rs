// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether a fill makes a surface, rows of pieces or a random scatter of pieces.
pub type SplinelayFillKind = u32;
/// It makes a surface of triangles, as for a square, a car park, a lake or a roof.
pub const SPLINELAY_FILL_KIND_SURFACE: SplinelayFillKind = 0;
/// It places pieces on a grid, as for crops, an orchard, parking bays or paving.
pub const SPLINELAY_FILL_KIND_ROWS: SplinelayFillKind = 1;
/// It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or rubble.
pub const SPLINELAY_FILL_KIND_SCATTER: SplinelayFillKind = 2;

/// Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFillGround {
    pub size: u32,
    /// What counts as ground for the rays that are cast down to find it. The highest hit counts. A piece whose ray hits
    /// nothing is left out. Default terrain.
    pub on: SplinelayGroundOn,
    /// The engine's collision layers in which the rays look for terrain and props. Zero uses the engine's defaults. It
    /// is only for rays that may hit terrain or props.
    pub mask: u32,
    /// How a piece leans on the ground. It is only for rows and scatter. Default none.
    pub tilt: SplinelayTilt,
    /// An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    /// for rows and scatter, and only for upright pieces. Default true.
    pub sink: u32,
    pub reserved: u32,
    /// How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
    /// misses is cast again from higher up. Default 1,000.
    pub above: f64,
    /// How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes on
    /// farther down. Default 10,000.
    pub below: f64,
}
growable!(SplinelayFillGround, below, fill_ground_defaults);

impl Mirror for SplinelayFillGround {
    type Core = FillGround;

    unsafe fn to_core(self) -> Result<FillGround> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(FillGround {
                rays: Rays { on: read_surfaces("on", self.on)?, mask: self.mask, above: self.above, below: self.below },
                tilt: choose("tilt", self.tilt, Tilt::ALL)?,
                sink: self.sink != 0,
            })
        }
    }

    fn from_core(core: &FillGround, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.on = surface_bits(core.rays.on);
        made.mask = core.rays.mask;
        made.above = core.rays.above;
        made.below = core.rays.below;
        made.tilt = core.tilt as u32;
        made.sink = core.sink.into();
        made
    }
}

fn fill_ground_defaults() -> SplinelayFillGround {
    let mut made: SplinelayFillGround = sized();
    let core = FillGround::default();
    made.on = surface_bits(core.rays.on);
    made.mask = core.rays.mask;
    made.above = core.rays.above;
    made.below = core.rays.below;
    made.tilt = core.tilt as u32;
    made.sink = core.sink.into();
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_fill_ground_init(ground: *mut SplinelayFillGround, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(ground, size, fill_ground_defaults()) }
}

/// Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SplinelayFill {
    pub size: u32,
    /// Whether the fill makes a surface, rows of pieces or a random scatter of pieces. Default surface.
    pub kind: SplinelayFillKind,
    /// The number of items in `pieces`.
    pub piece_count: u32,
    /// The bytes from one item of `pieces` to the next.
    pub piece_stride: u32,
    /// The number of items in `holes`.
    pub hole_count: u32,
    /// Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the outline.
    pub blocks: u32,
    /// Says that `step` is given.
    pub has_step: u32,
    /// Says that `spacing` is given.
    pub has_spacing: u32,
    /// Says that `slope_below` is given.
    pub has_slope_below: u32,
    /// Each piece faces a random way, unless you give it a yaw or a flip. It is only for a scatter. Default true.
    pub spin: u32,
    /// The number of items in `materials`.
    pub material_count: u32,
    /// The number of items in `custom_data`.
    pub custom_data_count: u32,
    /// The bytes from one item of `custom_data` to the next.
    pub custom_data_stride: u32,
    /// Whether physics bodies bump into it, and whether queries such as rays find it. Default query and physics.
    pub collision: SplinelayCollision,
    /// What its collision shapes are made from. It is only for rows and scatter. Default hulls.
    pub collider: SplinelayCollider,
    /// Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rows and
    /// scatter.
    pub is_far: u32,
    /// Decals show on it. Default true.
    pub receive_decals: u32,
    /// It casts shadows. Default true.
    pub cast_shadows: u32,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// The distance that the fill keeps from its outline and from its holes.
    pub inset: f64,
    /// Turns the rows, or a surface's texture, to the right. It is only for a surface and for rows.
    pub angle: f64,
    /// The distance between the pieces of a row, and the distance between rows. It is only for rows. It is read only
    /// with `has_step`.
    pub step: SplinelayVec2,
    /// Every second row is shifted by this share of a step. It is only for rows.
    pub stagger: f64,
    /// The least distance between two pieces. There is about one piece for each area of 2.8 times this distance
    /// squared. It is only for a scatter. It is read only with `has_spacing`.
    pub spacing: f64,
    /// The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out. It is only for a
    /// scatter. Default 1.
    pub density: f64,
    /// The scatter thins out over this distance toward its edges, where it has no pieces. It is only for a scatter.
    pub edge_fade: f64,
    /// Pieces stand only where the ground is less steep than this. It is only for rows and scatter, and only for a fill
    /// on the ground. It is read only with `has_slope_below`.
    pub slope_below: f64,
    /// The surface's material. It is only for a surface.
    pub material: SplinelayHandle,
    /// The size of one repeat of the texture. It is only for a surface. Default 400, 400.
    pub uv_size: SplinelayVec2,
    /// Gives the surface sides, and an underside that is this far below its top. It is only for a surface.
    pub thickness: f64,
    /// How far the triangles may be from the true surface. A surface on the ground is lifted by half of this. It is
    /// only for a surface. Default 4.
    pub tolerance: f64,
    /// The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill. Its x and
    /// y are only for rows and scatter.
    pub offset: SplinelayVec3,
    /// Turns each piece. It is only for rows and scatter.
    pub rotation: SplinelayRotation,
    /// Scales each piece. A negative value mirrors it. It is only for rows and scatter. Default 1, 1, 1.
    pub scale: SplinelayVec3,
    /// The seed of the pieces' random places and of their other random values. It is only for rows and scatter.
    pub seed: u64,
    /// Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    /// It is only for rows and scatter. Zero is none.
    pub cell_size: f64,
    /// What is farther than this from the camera is not drawn. Zero is none.
    pub cull_distance: f64,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: SplinelayHandle,
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: *const c_char,
    /// The mesh of the fill's pieces. A fill that has neither a mesh nor `pieces` is ignored. It is only for rows and
    /// scatter.
    pub mesh: *const SplinelayMesh,
    /// More meshes for the fill's pieces. Each piece picks one at random, by their weights. It is only for rows and
    /// scatter. At most 1,024.
    pub pieces: *const SplinelayPiece,
    /// Free text for the designer.
    pub notes: *const c_char,
    /// The names of other closed splines, whose insides the fill leaves out. At most 4,096.
    pub holes: *const *const c_char,
    /// Lays the fill on the ground. Without this, its heights are interpolated from the outline. Null is none.
    pub ground: *const SplinelayFillGround,
    /// Varies each piece's scale, offset and rotation. It is only for rows and scatter. Null is its defaults.
    pub random: *const SplinelayRandom,
    /// One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    /// material. It is only for rows and scatter. At most 4,096.
    pub materials: *const SplinelayHandle,
    /// Constant or random numbers for each piece's material to read. It is only for rows and scatter. At most 8.
    pub custom_data: *const SplinelayCustomValue,
    pub reserved_word: usize,
}
growable!(SplinelayFill, reserved_word, fill_defaults);

impl Mirror for SplinelayFill {
    type Core = Fill;

    unsafe fn to_core(self) -> Result<Fill> {
        // SAFETY: the crate's contract.
        unsafe {
            Ok(Fill {
                name: text(self.name),
                id: self.id,
                kind: choose("kind", self.kind, FillKind::ALL)?,
                mesh: SplinelayMesh::share(self.mesh),
                pieces: read_structs("pieces", self.pieces, self.piece_count, self.piece_stride, 1024)?,
                notes: text(self.notes),
                inset: self.inset,
                holes: read_packed_texts("holes", self.holes, self.hole_count, 4096)?,
                blocks: self.blocks != 0,
                angle: self.angle,
                step: if self.has_step != 0 { Some(self.step.into()) } else { None },
                stagger: self.stagger,
                spacing: if self.has_spacing != 0 { Some(self.spacing) } else { None },
                density: self.density,
                edge_fade: self.edge_fade,
                slope_below: if self.has_slope_below != 0 { Some(self.slope_below) } else { None },
                ground: read_optional("ground", self.ground, |it| it.to_core())?,
                material: self.material,
                uv_size: self.uv_size.into(),
                thickness: self.thickness,
                tolerance: self.tolerance,
                offset: self.offset.into(),
                rotation: self.rotation.into(),
                scale: self.scale.into(),
                spin: self.spin != 0,
                seed: self.seed,
                random: read_or_default("random", self.random, |it| it.to_core())?,
                materials: read_packed_values("materials", self.materials, self.material_count, 4096)?,
                custom_data: read_structs(
                    "custom_data",
                    self.custom_data,
                    self.custom_data_count,
                    self.custom_data_stride,
                    8,
                )?,
                cell_size: unless_zero(self.cell_size),
                collision: choose("collision", self.collision, Collision::ALL)?,
                collider: choose("collider", self.collider, Collider::ALL)?,
                far: self.is_far != 0,
                receive_decals: self.receive_decals != 0,
                cast_shadows: self.cast_shadows != 0,
                cull_distance: unless_zero(self.cull_distance),
                user_handle: self.user_handle,
            })
        }
    }

    fn from_core(core: &Fill, arena: &mut Arena) -> Self {
        let mut made: Self = sized();
        made.name = arena.text(&core.name);
        made.id = core.id;
        made.kind = core.kind as u32;
        made.mesh = lend_mesh(&core.mesh);
        (made.pieces, made.piece_count, made.piece_stride) = arena.structs(&core.pieces);
        made.notes = arena.text(&core.notes);
        made.inset = core.inset;
        (made.holes, made.hole_count, _) = arena.texts(&core.holes);
        made.blocks = core.blocks.into();
        made.angle = core.angle;
        made.step = core.step.unwrap_or_default().into();
        made.has_step = core.step.is_some().into();
        made.stagger = core.stagger;
        made.spacing = core.spacing.unwrap_or_default();
        made.has_spacing = core.spacing.is_some().into();
        made.density = core.density;
        made.edge_fade = core.edge_fade;
        made.slope_below = core.slope_below.unwrap_or_default();
        made.has_slope_below = core.slope_below.is_some().into();
        made.ground = arena.optional(core.ground.as_ref());
        made.material = core.material;
        made.uv_size = core.uv_size.into();
        made.thickness = core.thickness;
        made.tolerance = core.tolerance;
        made.offset = core.offset.into();
        made.rotation = core.rotation.into();
        made.scale = core.scale.into();
        made.spin = core.spin.into();
        made.seed = core.seed;
        made.random = arena.optional(Some(&core.random));
        (made.materials, made.material_count, _) = arena.values(&core.materials);
        (made.custom_data, made.custom_data_count, made.custom_data_stride) = arena.structs(&core.custom_data);
        made.cell_size = zero_for_none(core.cell_size);
        made.collision = core.collision as u32;
        made.collider = core.collider as u32;
        made.is_far = core.far.into();
        made.receive_decals = core.receive_decals.into();
        made.cast_shadows = core.cast_shadows.into();
        made.cull_distance = zero_for_none(core.cull_distance);
        made.user_handle = core.user_handle;
        made
    }
}

fn fill_defaults() -> SplinelayFill {
    let mut made: SplinelayFill = sized();
    let core = Fill::default();
    made.id = core.id;
    made.kind = core.kind as u32;
    made.inset = core.inset;
    made.blocks = core.blocks.into();
    made.angle = core.angle;
    made.step = core.step.unwrap_or_default().into();
    made.has_step = core.step.is_some().into();
    made.stagger = core.stagger;
    made.spacing = core.spacing.unwrap_or_default();
    made.has_spacing = core.spacing.is_some().into();
    made.density = core.density;
    made.edge_fade = core.edge_fade;
    made.slope_below = core.slope_below.unwrap_or_default();
    made.has_slope_below = core.slope_below.is_some().into();
    made.material = core.material;
    made.uv_size = core.uv_size.into();
    made.thickness = core.thickness;
    made.tolerance = core.tolerance;
    made.offset = core.offset.into();
    made.rotation = core.rotation.into();
    made.scale = core.scale.into();
    made.spin = core.spin.into();
    made.seed = core.seed;
    made.cell_size = zero_for_none(core.cell_size);
    made.collision = core.collision as u32;
    made.collider = core.collider as u32;
    made.is_far = core.far.into();
    made.receive_decals = core.receive_decals.into();
    made.cast_shadows = core.cast_shadows.into();
    made.cull_distance = zero_for_none(core.cull_distance);
    made.user_handle = core.user_handle;
    made
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_fill_init(fill: *mut SplinelayFill, size: usize) {
    // SAFETY: the crate's contract.
    unsafe { init(fill, size, fill_defaults()) }
}
