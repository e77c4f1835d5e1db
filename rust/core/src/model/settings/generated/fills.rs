// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

/// Whether a fill makes a surface, rows of pieces or a random scatter of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FillKind {
    #[default]
    /// It makes a surface of triangles, as for a square, a car park, a lake or a roof.
    Surface,
    /// It places pieces on a grid, as for crops, an orchard, parking bays or paving.
    Rows,
    /// It places pieces at random, never nearer to each other than a spacing, as for a wood, a meadow or rubble.
    Scatter,
}

impl Choice for FillKind {
    const ALL: &[Self] = &[Self::Surface, Self::Rows, Self::Scatter];
    const WORDS: &[&str] = &["surface", "rows", "scatter"];
}

/// Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FillGround {
    /// Rays that go straight down, in the world.
    pub rays: Rays,
    /// How a piece leans on the ground. It is only for rows and scatter.
    pub tilt: Tilt,
    /// An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is only
    /// for rows and scatter, and only for upright pieces.
    pub sink: bool,
}

impl Default for FillGround {
    fn default() -> Self {
        Self { rays: Rays::default(), tilt: Tilt::None, sink: true }
    }
}

impl FillGround {
    pub(crate) fn check(&self) -> Result<()> {
        check::between("above", self.rays.above, 0.0, 1000000000.0)?;
        check::between("below", self.rays.below, 0.0, 1000000000.0)?;
        Ok(())
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.rays.mask != 0 && !(remarks.facts.asks_host) {
            remarks.ignored(
                &at.key("mask"),
                format_args!(
                    "does nothing, because it is only for rays that may hit terrain or props; add one of those to `on`"
                ),
            );
        }
        if self.tilt != Tilt::None && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("tilt"),
                format_args!("does nothing, because it is only for rows and scatter; a surface lies on the ground"),
            );
        }
        if !self.sink && !(remarks.facts.has_rigid_pieces) {
            remarks.ignored(
                &at.key("sink"),
                format_args!("does nothing, because it is only for rows and scatter; a surface lies on the ground"),
            );
        } else if !self.sink && !(self.tilt == Tilt::None) {
            remarks.ignored(
                &at.key("sink"),
                format_args!("does nothing, because it is only for upright pieces; set `tilt` to none"),
            );
        }
    }
}

/// Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    /// The name by which warnings, links, overrides and presets refer to it.
    pub name: String,
    /// A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
    /// chooses one automatically.
    pub id: u64,
    /// Whether the fill makes a surface, rows of pieces or a random scatter of pieces.
    pub kind: FillKind,
    /// The mesh of the fill's pieces. A fill that has neither a mesh nor `pieces` is ignored. It is only for rows and
    /// scatter.
    pub mesh: Option<Arc<Mesh>>,
    /// More meshes for the fill's pieces. Each piece picks one at random, by their weights. It is only for rows and
    /// scatter.
    pub pieces: Vec<Piece>,
    /// Free text for the designer.
    pub notes: String,
    /// The distance that the fill keeps from its outline and from its holes.
    pub inset: f64,
    /// The names of other closed splines, whose insides the fill leaves out.
    pub holes: Vec<String>,
    /// Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the outline.
    pub blocks: bool,
    /// Turns the rows, or a surface's texture, to the right. It is only for a surface and for rows.
    pub angle: f64,
    /// The distance between the pieces of a row, and the distance between rows. It is only for rows.
    pub step: Option<DVec2>,
    /// Every second row is shifted by this share of a step. It is only for rows.
    pub stagger: f64,
    /// The least distance between two pieces. There is about one piece for each area of 2.8 times this distance
    /// squared. It is only for a scatter.
    pub spacing: Option<f64>,
    /// The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out. It is only for a
    /// scatter.
    pub density: f64,
    /// The scatter thins out over this distance toward its edges, where it has no pieces. It is only for a scatter.
    pub edge_fade: f64,
    /// Pieces stand only where the ground is less steep than this. It is only for rows and scatter, and only for a fill
    /// on the ground.
    pub slope_below: Option<f64>,
    /// Lays the fill on the ground. Without this, its heights are interpolated from the outline.
    pub ground: Option<FillGround>,
    /// The surface's material. It is only for a surface.
    pub material: Handle,
    /// The size of one repeat of the texture. It is only for a surface.
    pub uv_size: DVec2,
    /// Gives the surface sides, and an underside that is this far below its top. It is only for a surface.
    pub thickness: f64,
    /// How far the triangles may be from the true surface. A surface on the ground is lifted by half of this. It is
    /// only for a surface.
    pub tolerance: f64,
    /// The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill. Its x and
    /// y are only for rows and scatter.
    pub offset: DVec3,
    /// Turns each piece. It is only for rows and scatter.
    pub rotation: Rotation,
    /// Scales each piece. A negative value mirrors it. It is only for rows and scatter.
    pub scale: DVec3,
    /// Each piece faces a random way, unless you give it a yaw or a flip. It is only for a scatter.
    pub spin: bool,
    /// The seed of the pieces' random places and of their other random values. It is only for rows and scatter.
    pub seed: u64,
    /// Varies each piece's scale, offset and rotation. It is only for rows and scatter.
    pub random: Random,
    /// One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
    /// material. It is only for rows and scatter.
    pub materials: Vec<Handle>,
    /// Constant or random numbers for each piece's material to read. It is only for rows and scatter.
    pub custom_data: Vec<CustomValue>,
    /// Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt together.
    /// It is only for rows and scatter.
    pub cell_size: Option<f64>,
    /// Whether physics bodies bump into it, and whether queries such as rays find it.
    pub collision: Collision,
    /// What its collision shapes are made from. It is only for rows and scatter.
    pub collider: Collider,
    /// Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rows and
    /// scatter.
    pub far: bool,
    /// Decals show on it.
    pub receive_decals: bool,
    /// It casts shadows.
    pub cast_shadows: bool,
    /// What is farther than this from the camera is not drawn.
    pub cull_distance: Option<f64>,
    /// A number of your own that comes back with each group and chunk, such as a component's template.
    pub user_handle: Handle,
}

impl Default for Fill {
    fn default() -> Self {
        Self {
            name: String::default(),
            id: 0,
            kind: FillKind::Surface,
            mesh: None,
            pieces: Vec::new(),
            notes: String::default(),
            inset: 0.0,
            holes: Vec::new(),
            blocks: false,
            angle: 0.0,
            step: None,
            stagger: 0.0,
            spacing: None,
            density: 1.0,
            edge_fade: 0.0,
            slope_below: None,
            ground: None,
            material: Handle::default(),
            uv_size: DVec2::new(400.0, 400.0),
            thickness: 0.0,
            tolerance: 4.0,
            offset: DVec3::new(0.0, 0.0, 0.0),
            rotation: Rotation::default(),
            scale: DVec3::new(1.0, 1.0, 1.0),
            spin: true,
            seed: 0,
            random: Random::default(),
            materials: Vec::new(),
            custom_data: Vec::new(),
            cell_size: None,
            collision: Collision::QueryAndPhysics,
            collider: Collider::Hulls,
            far: false,
            receive_decals: true,
            cast_shadows: true,
            cull_distance: None,
            user_handle: Handle::default(),
        }
    }
}

impl Fill {
    pub(crate) fn check(&self) -> Result<()> {
        check::list("pieces", &self.pieces, 1024, |item| item.check())?;
        check::between("inset", self.inset, 0.0, 1000000000.0)?;
        check::list("holes", &self.holes, 4096, |item| check::name("", item))?;
        check::between("angle", self.angle, -1000000.0, 1000000.0)?;
        self.step.map_or(Ok(()), |value| check::pair("step", value, 1.0, 1000000000.0))?;
        check::between("stagger", self.stagger, 0.0, 1.0)?;
        self.spacing.map_or(Ok(()), |value| check::between("spacing", value, 1.0, 1000000000.0))?;
        check::between("density", self.density, 0.0, 1.0)?;
        check::between("edge_fade", self.edge_fade, 0.0, 1000000000.0)?;
        self.slope_below.map_or(Ok(()), |value| check::between("slope_below", value, 0.0, 90.0))?;
        self.ground.map_or(Ok(()), |value| value.check().map_err(|error| error.within("ground")))?;
        check::pair("uv_size", self.uv_size, 1.0, 1000000000.0)?;
        check::between("thickness", self.thickness, 0.0, 1000000000.0)?;
        check::between("tolerance", self.tolerance, 0.1, 1000000000.0)?;
        check::vector("offset", self.offset, 1000000000.0)?;
        self.rotation.check().map_err(|error| error.within("rotation"))?;
        check::vector("scale", self.scale, 10000.0)?;
        self.random.check().map_err(|error| error.within("random"))?;
        check::count("materials", self.materials.len(), 4096)?;
        check::list("custom_data", &self.custom_data, 8, |item| item.check())?;
        self.cell_size.map_or(Ok(()), |value| check::between("cell_size", value, 1.0, 1000000000.0))?;
        self.cull_distance.map_or(Ok(()), |value| check::between("cull_distance", value, 0.0, 1000000000.0))?;
        self.check_across()
    }

    pub(crate) fn change_from(&self, old: &Self) -> Affects {
        Affects::greatest([
            Affects::Look.when(self.name != old.name),
            Affects::Shape.when(self.id != old.id),
            Affects::Shape.when(self.kind != old.kind),
            Affects::Look.when(self.mesh != old.mesh),
            Affects::Shape.of_list(&self.pieces, &old.pieces, Piece::change_from),
            Affects::Shape.when(self.inset != old.inset),
            Affects::Shape.when(self.holes != old.holes),
            Affects::Shape.when(self.blocks != old.blocks),
            Affects::Shape.when(self.angle != old.angle),
            Affects::Shape.when(self.step != old.step),
            Affects::Shape.when(self.stagger != old.stagger),
            Affects::Shape.when(self.spacing != old.spacing),
            Affects::Shape.when(self.density != old.density),
            Affects::Shape.when(self.edge_fade != old.edge_fade),
            Affects::Shape.when(self.slope_below != old.slope_below),
            Affects::Shape.when(self.ground != old.ground),
            Affects::Look.when(self.material != old.material),
            Affects::Shape.when(self.uv_size != old.uv_size),
            Affects::Shape.when(self.thickness != old.thickness),
            Affects::Shape.when(self.tolerance != old.tolerance),
            Affects::Shape.when(self.offset != old.offset),
            Affects::Shape.when(self.rotation != old.rotation),
            Affects::Shape.when(self.scale != old.scale),
            Affects::Shape.when(self.spin != old.spin),
            Affects::Shape.when(self.seed != old.seed),
            Affects::Shape.when(self.random != old.random),
            Affects::Look.when(self.materials != old.materials),
            Affects::Placement.when(self.custom_data != old.custom_data),
            Affects::Placement.when(self.cell_size != old.cell_size),
            Affects::Look.when(self.collision != old.collision),
            Affects::Look.when(self.collider != old.collider),
            Affects::Look.when(self.far != old.far),
            Affects::Look.when(self.receive_decals != old.receive_decals),
            Affects::Look.when(self.cast_shadows != old.cast_shadows),
            Affects::Look.when(self.cull_distance != old.cull_distance),
            Affects::Look.when(self.user_handle != old.user_handle),
        ])
    }

    pub(crate) fn remark(&self, at: &Key, remarks: &mut Remarks) {
        if self.mesh.is_some() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("mesh"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if !self.pieces.is_empty() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("pieces"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        } else {
            for (index, item) in self.pieces.iter().enumerate() {
                item.remark(&at.item("pieces", index), remarks);
            }
        }
        if self.angle != 0.0 && !(self.kind == FillKind::Surface || self.kind == FillKind::Rows) {
            remarks.ignored(
                &at.key("angle"),
                format_args!("does nothing, because it is only for a surface and for rows; use `rotation`"),
            );
        }
        if self.step.is_some() && !(self.kind == FillKind::Rows) {
            remarks.ignored(
                &at.key("step"),
                format_args!("does nothing, because it is only for rows; set `kind` to rows"),
            );
        }
        if self.stagger != 0.0 && !(self.kind == FillKind::Rows) {
            remarks.ignored(
                &at.key("stagger"),
                format_args!("does nothing, because it is only for rows; set `kind` to rows"),
            );
        }
        if self.spacing.is_some() && !(self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("spacing"),
                format_args!("does nothing, because it is only for a scatter; set `kind` to scatter"),
            );
        }
        if self.density != 1.0 && !(self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("density"),
                format_args!("does nothing, because it is only for a scatter; set `kind` to scatter"),
            );
        }
        if self.edge_fade != 0.0 && !(self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("edge_fade"),
                format_args!("does nothing, because it is only for a scatter; set `kind` to scatter"),
            );
        }
        if self.slope_below.is_some() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("slope_below"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        } else if self.slope_below.is_some() && !(self.ground.is_some()) {
            remarks.ignored(
                &at.key("slope_below"),
                format_args!("does nothing, because it is only for a fill on the ground; set `ground`"),
            );
        }
        if let Some(table) = &self.ground {
            table.remark(&at.key("ground"), remarks);
        }
        if self.material != Handle::default() && !(self.kind == FillKind::Surface) {
            remarks.ignored(
                &at.key("material"),
                format_args!("does nothing, because it is only for a surface; set `kind` to surface"),
            );
        }
        if self.uv_size != DVec2::new(400.0, 400.0) && !(self.kind == FillKind::Surface) {
            remarks.ignored(
                &at.key("uv_size"),
                format_args!("does nothing, because it is only for a surface; set `kind` to surface"),
            );
        }
        if self.thickness != 0.0 && !(self.kind == FillKind::Surface) {
            remarks.ignored(
                &at.key("thickness"),
                format_args!("does nothing, because it is only for a surface; set `kind` to surface"),
            );
        }
        if self.tolerance != 4.0 && !(self.kind == FillKind::Surface) {
            remarks.ignored(
                &at.key("tolerance"),
                format_args!("does nothing, because it is only for a surface; set `kind` to surface"),
            );
        }
        if self.offset.x != DVec3::new(0.0, 0.0, 0.0).x
            && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter)
        {
            remarks.ignored(
                &at.key("offset.x"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        } else if self.offset.y != DVec3::new(0.0, 0.0, 0.0).y
            && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter)
        {
            remarks.ignored(
                &at.key("offset.y"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if self.rotation != Rotation::default() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("rotation"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if self.scale != DVec3::new(1.0, 1.0, 1.0) && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("scale"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if !self.spin && !(self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("spin"),
                format_args!("does nothing, because it is only for a scatter; set `kind` to scatter"),
            );
        }
        if self.seed != 0 && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("seed"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if self.random != Random::default() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("random"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        } else {
            self.random.remark(&at.key("random"), remarks);
        }
        if !self.materials.is_empty() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("materials"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if !self.custom_data.is_empty() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("custom_data"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if self.cell_size.is_some() && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("cell_size"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
        if self.collider != Collider::Hulls && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("collider"),
                format_args!("does nothing, because it is only for rows and scatter; a surface collides as triangles"),
            );
        }
        if self.far && !(self.kind == FillKind::Rows || self.kind == FillKind::Scatter) {
            remarks.ignored(
                &at.key("far"),
                format_args!("does nothing, because it is only for rows and scatter; set `kind` to one of those"),
            );
        }
    }

    pub fn visit_references(&mut self, visit: &mut dyn FnMut(Reference)) {
        visit(Reference::Mesh(&mut self.mesh));
        for item in &mut self.pieces {
            item.visit_references(visit);
        }
        visit(Reference::Material(&mut self.material));
        for item in &mut self.materials {
            visit(Reference::Material(item));
        }
    }
}
