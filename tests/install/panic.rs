#[unsafe(no_mangle)]
pub unsafe extern "C" fn splinelay_panic(error: *mut status::SplinelayError) -> status::SplinelayStatus {
    // SAFETY: the crate's contract.
    unsafe { boundary::guard(error, || panic!("on purpose")) }
}
