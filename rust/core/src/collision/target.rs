//! What rays are cast at.

use std::sync::Arc;

use glam::DVec3;

use super::Against;
use crate::settings::PieceKey;
use crate::{Executor, Layout, Result, World};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray {
    pub from: DVec3,
    pub to: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub position: DVec3,
    pub normal: DVec3,
    pub distance: f64,
    pub starts_inside: bool,
    pub layout: usize,
    pub layer_index: usize,
    pub is_loft: bool,
    pub key: PieceKey,
    pub index: u32,
}

pub struct RayTarget;

impl RayTarget {
    pub fn new(_: &World, _: &[Arc<Layout>], _: Option<&Self>, _: &dyn Executor) -> Result<Self> {
        Ok(Self)
    }

    pub fn cast(&self, _: Against, rays: &[Ray], mut report: impl FnMut(usize, Option<Hit>)) -> Result<()> {
        (0..rays.len()).for_each(|index| report(index, None));
        Ok(())
    }
}
