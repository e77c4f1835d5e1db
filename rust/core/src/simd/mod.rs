mod level;
pub use level::SimdLevel;
