//! Compiles the C++ half of the cxx bridge. Without that feature no C++ compiler is needed.

fn main() {
    println!("cargo::rerun-if-changed=src/bridge/mod.rs");
    #[cfg(feature = "cxx")]
    {
        cxx_build::CFG.include_prefix = "splinelay";
        cxx_build::CFG.doxygen = true;
        cxx_build::bridge("src/bridge/mod.rs").std("c++17").compile("splinelay-bridge");
    }
}
