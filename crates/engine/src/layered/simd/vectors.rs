//! The instructions of the layered sweep: portable vectors, and the few steps that gain from more.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use super::line::Line;
use crate::{Kernel, Vectorised};

#[inline(always)]
pub fn vector<S: Simd>(simd: S, line: Line) -> u64x8<S> {
    u64x8::load_array(simd, line.0)
}

/// Compiles a block as a function of its own, with the instructions of `$vectors`. That gives a hot
/// loop all the registers, and a profiler shows it under the name of the function around it.
macro_rules! apart {
    ($vectors:expr, $work:block) => {{
        fearless_simd::kernel!(
            #[inline(never)]
            fn avx512(_token: Avx512, work: impl FnOnce()) {
                work()
            }
        );
        fearless_simd::kernel!(
            #[inline(never)]
            fn avx2(_token: Avx2, work: impl FnOnce()) {
                work()
            }
        );
        #[inline(never)]
        fn other(vectors: impl Vectors, work: impl FnOnce()) {
            vectors.enable(work)
        }
        #[inline(always)]
        fn choose<V: Vectors>(vectors: V, work: impl FnOnce()) {
            // These conditions are constant, so `work` is compiled only once.
            #[cfg(target_arch = "x86_64")]
            if const { V::PORTABLE_BYTES == 64 } {
                let level = fearless_simd::Simd::level(vectors.simd());
                return avx512(level.as_avx512().expect("its vectors are that wide"), work);
            } else if const { V::PORTABLE_BYTES == 32 } {
                let level = fearless_simd::Simd::level(vectors.simd());
                return avx2(level.as_avx2().expect("its vectors are that wide"), work);
            }
            other(vectors, work)
        }
        choose(
            $vectors,
            #[inline(always)]
            move || $work,
        )
    }};
}
pub(crate) use apart;

/// A kernel's instructions. Only code that is inlined into [`run`] or [`apart`] gets them.
pub trait Vectors: Copy {
    type Simd: Simd;

    /// The width of a vector, if all the instructions are those of `Simd`.
    #[cfg(target_arch = "x86_64")]
    const PORTABLE_BYTES: usize = <Self::Simd as Simd>::u8s::LEN;

    fn simd(self) -> Self::Simd;

    /// Runs `work`, with these instructions for whatever is inlined into it.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// Addition in 16-bit lanes, modulo at most 2^15: if the sum less the modulus wraps, it is larger.
    #[inline(always)]
    fn add_narrow(self, a: Line, b: Line, modulus: u16) -> Line {
        let lanes = |line| vector(self.simd(), line).bitcast::<u16x32<_>>();
        let sum = lanes(a) + lanes(b);
        Line(sum.min(sum - modulus).bitcast::<u64x8<_>>().to_array())
    }

    #[inline(always)]
    fn or(self, a: Line, b: Line) -> Line {
        Line((vector(self.simd(), a) | vector(self.simd(), b)).to_array())
    }
}

/// Work that is written once and compiled for every kernel.
pub trait VectorWork {
    /// Mark this `#[inline(always)]`.
    fn run<V: Vectors>(self, vectors: V);
}

pub fn run<W: VectorWork>(kernel: Kernel, work: W) {
    struct Portably<W>(W);
    impl<W: VectorWork> Vectorised for Portably<W> {
        type Output = ();

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            self.0.run(Portable(simd))
        }
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(early) = kernel.early_avx512() {
        return early.enable(
            #[inline(always)]
            || work.run(early),
        );
    }
    kernel.run(Portably(work))
}

#[derive(Clone, Copy)]
struct Portable<S>(S);

impl<S: Simd> Vectors for Portable<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.vectorize(work)
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::Avx2;

    use super::{Line, Vectors};
    use crate::kernel::EarlyAvx512;

    /// The sums, which are nearly all of the arithmetic, are 512 bits wide, and the rest is AVX2.
    impl Vectors for EarlyAvx512 {
        type Simd = Avx2;

        const PORTABLE_BYTES: usize = 0;

        #[inline(always)]
        fn simd(self) -> Avx2 {
            self.avx2()
        }

        #[inline(always)]
        fn enable<T>(self, work: impl FnOnce() -> T) -> T {
            self.vectorize(work)
        }

        #[inline(always)]
        fn add_narrow(self, a: Line, b: Line, modulus: u16) -> Line {
            // SAFETY: `self` proves that the processor has AVX-512 F and BW.
            unsafe {
                let sum = _mm512_add_epi16(cast(a), cast(b));
                let less = _mm512_sub_epi16(sum, _mm512_set1_epi16(modulus as i16));
                cast(_mm512_min_epu16(sum, less))
            }
        }

        #[inline(always)]
        fn or(self, a: Line, b: Line) -> Line {
            // SAFETY: `self` proves that the processor has AVX-512 F.
            unsafe { cast(_mm512_or_si512(cast(a), cast(b))) }
        }
    }

    /// Transposes 32×32 lanes of 16 bits. AVX2 is slow to move lanes between the halves of a vector,
    /// so each half is loaded where it belongs, and turns a block of 8×8.
    #[inline(always)]
    pub fn transpose_narrow(_: Avx2, from: &[Line], to: &mut [Line]) {
        let from: &[[__m128i; 4]] = bytemuck::cast_slice(&from[..32]);
        let to: &mut [[__m256i; 2]] = bytemuck::cast_slice_mut(&mut to[..32]);
        for (half, from) in from.chunks_exact(16).enumerate() {
            for (block, to) in to.chunks_exact_mut(8).enumerate() {
                // SAFETY: the token proves that the processor has AVX2.
                unsafe {
                    let mut vectors = [_mm256_setzero_si256(); 8];
                    for (i, vector) in vectors.iter_mut().enumerate() {
                        *vector = _mm256_set_m128i(from[i + 8][block], from[i][block]);
                    }
                    for _ in 0..3 {
                        let before = vectors;
                        for i in 0..4 {
                            vectors[2 * i] = _mm256_unpacklo_epi16(before[i], before[i + 4]);
                            vectors[2 * i + 1] = _mm256_unpackhi_epi16(before[i], before[i + 4]);
                        }
                    }
                    for (to, vector) in to.iter_mut().zip(vectors) {
                        to[half] = vector;
                    }
                }
            }
        }
    }
}
