//! Large zeroed arrays, which the system may refuse without ending the process.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::Shortage;

/// An array that starts as zeros, on a cache line, and costs memory only once touched. Its items
/// stay where they are when it moves.
pub struct Zeroed<T> {
    pages: pages::Pages,
    bytes: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Zeroed<T> {
    /// That many zeros, if the system has the room.
    pub fn try_new(len: usize) -> Result<Zeroed<T>, Shortage> {
        let refused = || Shortage::Memory { bytes: len as f64 * size_of::<T>() as f64 };
        let bytes = len.checked_mul(size_of::<T>()).ok_or_else(refused)?;
        let pages = pages::zeroed(bytes.max(1)).ok_or_else(refused)?;
        Ok(Zeroed { pages, bytes, items: PhantomData })
    }

    /// The same inside a sweep, where a refusal ends the job by [`Shortage::raise`].
    pub fn new(len: usize) -> Zeroed<T> {
        Zeroed::try_new(len).unwrap_or_else(|shortage| shortage.raise())
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&bytemuck::cast_slice::<_, u8>(&self.pages)[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut self.pages);
        bytemuck::cast_slice_mut(&mut bytes[..self.bytes])
    }
}

#[cfg(not(target_family = "wasm"))]
mod pages {
    pub type Pages = memmap2::MmapMut;

    pub fn zeroed(bytes: usize) -> Option<Pages> {
        let map = Pages::map_anon(bytes).ok()?;
        // Only a hint: huge pages make the first touch several times faster, and scattered reads
        // walk fewer tables.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(map)
    }
}

#[cfg(target_family = "wasm")]
mod pages {
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C, align(64))]
    pub struct CacheLine([u64; 8]);

    pub type Pages = Vec<CacheLine>;

    pub fn zeroed(bytes: usize) -> Option<Pages> {
        bytemuck::allocation::try_zeroed_vec(bytes.div_ceil(size_of::<CacheLine>())).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_has_its_length_and_starts_as_zeros_on_a_cache_line() {
        for len in [0, 1, 1000] {
            let array = Zeroed::<u16>::new(len);
            assert_eq!(array[..], vec![0; len]);
            assert_eq!(array.as_ptr().addr() % 64, 0);
        }
    }

    #[test]
    fn more_than_the_system_has_is_refused() {
        for len in [1 << 58, usize::MAX] {
            let refusal = Shortage::Memory { bytes: 8.0 * len as f64 };
            assert_eq!(Zeroed::<u64>::try_new(len).err(), Some(refusal));
        }
    }
}
