use std::sync::Arc;

use glam::DVec3;

use super::{CustomValue, DEFAULT_MAX_PIECES, Drive, Fitting, Ground, Handle, Link, MaterialRange, Piece, Random};
use super::{Range, Rotation, Sections, SlotMaterial, check};
use crate::limits::{MAX_COORDINATE, MAX_PIECE_KINDS, MAX_RULES, MAX_TWIST};
use crate::{Error, Mesh, Quoted, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayerMode {
    /// Segments, bent along the spline.
    #[default]
    Curve,
    /// Rigid instances.
    Line,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collision {
    #[default]
    QueryAndPhysics,
    None,
    QueryOnly,
    PhysicsOnly,
}

/// What of a mesh collides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collider {
    /// Its own hulls, or without any the convex hull of its vertices.
    #[default]
    Hulls,
    /// Its bounds.
    Box,
    Triangles,
}

/// Meshes, laid along the spline.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Unique among the spline's layers. Zero takes the layer's place in the list, counted from 1.
    pub id: u64,
    pub name: String,
    /// Free text for the designer.
    pub notes: String,
    /// An ordinary piece without a tag. A layer with neither this nor `pieces` is ignored.
    pub mesh: Option<Arc<Mesh>>,
    pub pieces: Vec<Piece>,
    /// One tag for each piece, repeated. If it is empty, any ordinary piece may be picked.
    pub sequence: String,
    pub mode: LayerMode,
    pub sections: Sections,
    pub fitting: Fitting,
    pub link: Option<Link>,
    /// Added to the piece's length to make the step. Negative overlaps.
    pub spacing: f64,
    pub offset: DVec3,
    pub rotation: Rotation,
    pub scale: DVec3,
    pub use_point_scale: bool,
    pub use_point_roll: bool,
    pub drives: Vec<Drive>,
    pub ground: Option<Ground>,
    pub custom_data: Vec<CustomValue>,
    /// Line: pieces keep only the spline's heading.
    pub vertical_align: bool,
    /// Curve: whole turns over the spline's length.
    pub twist: f64,
    /// Curve: baked pieces are sliced until they are this close to the true bend. Zero turns slicing off.
    pub tolerance: f64,
    pub hidden: Vec<Range>,
    /// By slot, for the pieces that `every` matches. Zero keeps the mesh's material.
    pub materials: Vec<Handle>,
    pub every: u32,
    pub material_ranges: Vec<MaterialRange>,
    pub slot_materials: Vec<SlotMaterial>,
    /// Line: splits groups by the world's square cells.
    pub cell_size: Option<f64>,
    pub collision: Collision,
    pub collider: Collider,
    /// Its rigid pieces are drawn as billboards from afar.
    pub far: bool,
    pub receive_decals: bool,
    pub cast_shadows: bool,
    pub cull_distance: Option<f64>,
    /// Passed through to each group: a component template, say.
    pub user_handle: Handle,
    pub seed: u64,
    pub random: Random,
    pub max_pieces: u32,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            notes: String::new(),
            mesh: None,
            pieces: Vec::new(),
            sequence: String::new(),
            mode: LayerMode::default(),
            sections: Sections::default(),
            fitting: Fitting::default(),
            link: None,
            spacing: 0.0,
            offset: DVec3::ZERO,
            rotation: Rotation::default(),
            scale: DVec3::ONE,
            use_point_scale: true,
            use_point_roll: true,
            drives: Vec::new(),
            ground: None,
            custom_data: Vec::new(),
            vertical_align: false,
            twist: 0.0,
            tolerance: 1.0,
            hidden: Vec::new(),
            materials: Vec::new(),
            every: 1,
            material_ranges: Vec::new(),
            slot_materials: Vec::new(),
            cell_size: None,
            collision: Collision::default(),
            collider: Collider::default(),
            far: false,
            receive_decals: true,
            cast_shadows: true,
            cull_distance: None,
            user_handle: 0,
            seed: 0,
            random: Random::default(),
            max_pieces: DEFAULT_MAX_PIECES,
        }
    }
}

impl Layer {
    fn blame(&self, mut error: Error) -> Error {
        if !self.name.is_empty() {
            error.message += &format!(" in layer {}", Quoted(&self.name));
        }
        error
    }

    pub(crate) fn check(&self) -> Result<()> {
        check::list("pieces", &self.pieces, MAX_PIECE_KINDS, Piece::check)?;
        check::count("sequence", self.sequence.chars().count(), MAX_PIECE_KINDS)?;
        Piece::check_picks(&self.pieces, &self.sequence, self.mesh.is_some()).map_err(|error| self.blame(error))?;
        self.sections.check()?;
        self.fitting.check()?;
        self.link.as_ref().map_or(Ok(()), Link::check)?;
        Drive::check_list(&self.drives)?;
        Ground::check(self.ground.as_ref())?;
        CustomValue::check_list(&self.custom_data)?;
        check::length("spacing", self.spacing)?;
        check::position("offset", self.offset)?;
        self.rotation.check()?;
        check::scale("scale", self.scale)?;
        check::between("twist", self.twist, -MAX_TWIST, MAX_TWIST)?;
        check::extent("tolerance", self.tolerance)?;
        Range::check_list("hidden", &self.hidden)?;
        check::every(self.every)?;
        check::list("material_ranges", &self.material_ranges, MAX_RULES, MaterialRange::check)?;
        check::list("slot_materials", &self.slot_materials, MAX_RULES, SlotMaterial::check)?;
        self.cell_size.map_or(Ok(()), |size| check::between("cell_size", size, 1.0, MAX_COORDINATE))?;
        self.cull_distance.map_or(Ok(()), |distance| check::extent("cull_distance", distance))?;
        self.random.check().map_err(|error| error.within("random"))
    }
}
