//! Finding bytes, 16 at a time.

use crate::cells::window;

/// Bit `i` is set where `lane[i]` is one of `wanted`.
#[cfg(target_arch = "wasm32")]
#[inline(always)]
fn matches<const N: usize>(lane: &[u8; 16], wanted: [u8; N]) -> u16 {
    use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, v128_load, v128_or};
    // SAFETY: the array holds the 16 bytes that are loaded, and wasm loads need no alignment.
    let lane = unsafe { v128_load(lane.as_ptr().cast()) };
    u8x16_bitmask(wanted.iter().fold(u8x16_splat(0), |found, &byte| v128_or(found, u8x16_eq(lane, u8x16_splat(byte)))))
}

#[cfg(not(target_arch = "wasm32"))]
fn matches<const N: usize>(lane: &[u8; 16], wanted: [u8; N]) -> u16 {
    lane.iter().rev().fold(0, |mask, byte| mask << 1 | u16::from(wanted.contains(byte)))
}

/// Bit `i` is set where `bytes[start + i]` is one of `wanted`.
#[inline(always)]
pub(crate) fn mask_of<const N: usize>(bytes: &[u8], start: usize, wanted: [u8; N]) -> u64 {
    let lanes = window::<64>(bytes, start).as_chunks::<16>().0;
    let lane = |position: usize| u64::from(matches(&lanes[position], wanted)) << (16 * position);
    lane(0) | lane(1) | lane(2) | lane(3)
}

/// The first place from `start` on that holds one of `wanted`.
#[inline(always)]
pub fn find_any<const N: usize>(bytes: &[u8], mut start: usize, wanted: [u8; N]) -> Option<usize> {
    while let Some(lane) = bytes.get(start..)?.first_chunk() {
        match matches(lane, wanted) {
            0 => start += 16,
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
    bytes[start..].iter().position(|byte| wanted.contains(byte)).map(|offset| start + offset)
}

/// LF, CRLF and CR each count once.
pub fn count_line_breaks(bytes: &[u8]) -> usize {
    let (mut count, mut start) = (0, 0);
    while let Some(place) = find_any(bytes, start, [b'\n', b'\r']) {
        count += usize::from(!bytes[place..].starts_with(b"\r\n"));
        start = place + 1;
    }
    count
}

pub fn first_invalid_utf8(bytes: &[u8]) -> Option<usize> {
    simdutf8::basic::from_utf8(bytes).err()?;
    str::from_utf8(bytes).err().map(|error| error.valid_up_to())
}
