//! Asking for memory a little before it is needed.

/// How far ahead of a pass over the bodies to ask.
pub(crate) const BODIES_AHEAD: usize = 64;

/// Starts to fetch the first cache line of an item. The index may be past the end.
#[inline(always)]
#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "measured: it halves a tick of 100,000 actors")
)]
pub(crate) fn prefetch<T>(items: *const T, index: usize) {
    let item = items.wrapping_add(index);
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 has SSE, and a prefetch reads nothing and cannot fault.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(item.cast()) }
        }
        _ => _ = item,
    }
}

/// Starts to take so many items from other cores' caches, for writing. They may be past the end.
#[inline(always)]
#[cfg_attr(
    target_arch = "x86_64",
    expect(
        unsafe_code,
        reason = "measured: it takes up to a quarter off recording 100,000 particles"
    )
)]
pub(crate) fn claim<T>(items: *const T, count: usize) {
    for line in (0..count * size_of::<T>()).step_by(64).map(|at| items.wrapping_byte_add(at)) {
        cfg_select! {
            target_arch = "x86_64" => {
                // SAFETY: a prefetch changes nothing and cannot fault. `_mm_prefetch` would need a target feature for this one.
                unsafe { std::arch::asm!("prefetchw [{}]", in(reg) line, options(nostack, readonly, preserves_flags)) }
            }
            _ => _ = line,
        }
    }
}
