//! Keeping a long session's memory flat.

/// Once it has freed one picture, glibc keeps blocks of that size for good, in each thread's heap.
/// Resizes and videos would add up. Exports are quicker as it is, so only play asks for this.
///
/// It changes the whole process's allocator, so the library must never call it.
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    // SAFETY: both only set a number, under the allocator's lock.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}
