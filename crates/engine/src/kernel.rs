//! The choice of vector instructions, made once at run time.

use fearless_simd::{Level, Simd};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    Portable(Portable),
}

#[cfg(target_arch = "x86_64")]
type Portable = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
type Portable = fearless_simd::Neon;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
type Portable = fearless_simd::Fallback;

/// Work that is written once and compiled for every kernel.
pub trait Vectorised {
    /// What it returns.
    type Output;

    /// Mark this, and all that it calls, `#[inline(always)]`: only inlined code gets the
    /// kernel's instructions.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Compiles `work`, which must be `#[inline(always)]`, as a function of its own with the kernel's
/// instructions. That gives a hot loop all the registers, and a name in a profile.
#[inline(never)]
pub(crate) fn apart<S: Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work);
}

impl Kernel {
    /// Every kernel that runs here, the fastest first.
    pub fn available() -> Vec<Kernel> {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let found = [
            level.as_avx512().map(Instructions::Avx512),
            level.as_avx2().map(Instructions::Avx2),
            level.as_sse2().map(Instructions::Portable),
        ];
        #[cfg(target_arch = "aarch64")]
        let found = [level.as_neon().map(Instructions::Portable)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let found = [Some(level).map(|_| Instructions::Portable(Portable::new()))];
        found.into_iter().flatten().map(Kernel).collect()
    }

    /// The fastest kernel that runs here.
    pub fn best() -> Kernel {
        Kernel::available()[0]
    }

    /// Its name for `--kernel`: `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            Instructions::Portable(_) => "portable",
        }
    }

    /// Runs `work` with this kernel's instructions.
    #[inline]
    pub fn run<W: Vectorised>(self, work: W) -> W::Output {
        #[inline(always)]
        fn with<S: Simd, W: Vectorised>(simd: S, work: W) -> W::Output {
            simd.vectorize(
                #[inline(always)]
                || work.run(simd),
            )
        }
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => with(simd, work),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => with(simd, work),
            Instructions::Portable(simd) => with(simd, work),
        }
    }
}
