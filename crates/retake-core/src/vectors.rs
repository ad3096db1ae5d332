//! Letting plain loops use the widest vectors that the processor has.

/// Does work that is compiled twice, for AVX2 and without it. Its results are the same bits either way.
/// What it calls must be `#[inline(always)]` to gain.
#[inline(always)]
#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "measured: it takes a third off recording 100,000 particles")
)]
pub(crate) fn with_wide_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has just said that it has AVX2.
        return unsafe { with_avx2(work) };
    }
    work();
}
