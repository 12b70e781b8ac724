//! Findings as the readings of a pass.
//!
//! Each is its first value plus one (0 for none) and then one of: 0, unknown; 1, no values;
//! 2 and the last moment; 3, the start, the period and that many values from the start.

use super::proof::{Fate, Finding};

pub(super) fn encode(findings: &[Finding]) -> Vec<u64> {
    let mut words = Vec::new();
    for Finding { first, fate } in findings {
        words.push(first.map_or(0, |first| u64::from(first) + 1));
        match fate {
            Fate::Unknown => words.push(0),
            Fate::Ended(None) => words.push(1),
            Fate::Ended(Some(last)) => words.extend([2, u64::from(*last)]),
            Fate::Periodic { start, pattern } => {
                words.extend([3, u64::from(*start), pattern.len() as u64]);
                words.extend(pattern.iter().zip(i64::from(*start)..).map(|(d, t)| (d + t) as u64));
            }
        }
    }
    words
}

/// The inverse of [`encode`], or `None` for words that it cannot have written.
pub(super) fn decode(words: &[u64]) -> Option<Vec<Finding>> {
    let words: Vec<u32> = words.iter().map(|&word| word.try_into().ok()).collect::<Option<_>>()?;
    let mut words = words.into_iter();
    let mut findings = Vec::new();
    while let Some(first) = words.next() {
        let fate = match words.next()? {
            0 => Fate::Unknown,
            1 => Fate::Ended(None),
            2 => Fate::Ended(Some(words.next()?)),
            3 => {
                let (start, period) = (words.next()?, words.next().filter(|&period| period > 0)?);
                let times = (i64::from(start)..).take(period as usize);
                let pattern = times.map(|time| Some(i64::from(words.next()?) - time));
                Fate::Periodic { start, pattern: pattern.collect::<Option<_>>()? }
            }
            _ => return None,
        };
        if (first == 0) != (fate == Fate::Ended(None)) {
            return None;
        }
        findings.push(Finding { first: first.checked_sub(1), fate });
    }
    Some(findings)
}
