//! The last two rows, where the sieve spends most of its time.
//!
//! The positions (u, v) of a plane lie line after line. The P-position of line u is its first v
//! that no row above wins, that no earlier line took, and that is not past a P-position (v, v).

use super::bits::{set, window};

/// Appends the P-positions of one plane to `found`, numbered from `origin`. `won` marks what the
/// rows above win, `lines` are the lengths u to search, the first of them starting at the bit
/// `at`, and `longest` bounds v. `taken` is scratch space for one line.
#[inline(always)]
pub fn settle(
    won: &[u64],
    (lines, mut at): (std::ops::Range<u64>, u64),
    longest: u64,
    taken: &mut [u64],
    origin: u64,
    found: &mut Vec<u64>,
) {
    let mut last_v = longest;

    // Lines of one word stay in registers, and take no branch that depends on the bits.
    let (mut open, mut short, mut count) = (u64::MAX, [0; 64], 0);
    for u in lines.start..lines.end.min(64) {
        let end = u.min(longest);
        let zeros = !window(won, at) & (u64::MAX >> (63 - u.min(last_v))) & open;
        let first = zeros & zeros.wrapping_neg();
        open ^= first;
        short[count % 64] = origin + at + u64::from(zeros.trailing_zeros());
        count += usize::from(zeros != 0);
        if first == 1 << u {
            last_v = u;
        }
        at += end + 1;
    }
    found.extend_from_slice(&short[..count]);
    if lines.end <= 64 {
        return;
    }

    taken[..=((lines.end - 1).min(longest) / 64) as usize + 1].fill(0);
    taken[0] = !open;
    let mut full = 0;
    for u in lines.start.max(64)..lines.end {
        while taken[full] == u64::MAX {
            full += 1;
        }
        let end = u.min(last_v);
        for word in full..(end / 64) as usize + 1 {
            let zeros = !(window(won, at + 64 * word as u64) | taken[word]);
            if zeros != 0 {
                let v = 64 * word as u64 + u64::from(zeros.trailing_zeros());
                if v <= end {
                    set(taken, v);
                    found.push(origin + at + v);
                    last_v = if v == u { u } else { last_v };
                }
                break;
            }
        }
        at += u.min(longest) + 1;
    }
}
