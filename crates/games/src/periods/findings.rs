//! Writes findings as the readings of a pass, and reads them back.
//!
//! Each is its first value plus one (0 for none) and then one of: 0, unknown; 1, no values;
//! 2 and the last moment; 3, the start, the period and that many values from the start.

use super::proof::{Behaviour, Finding};

pub(super) fn encode(findings: &[Finding]) -> Vec<u64> {
    let mut words = Vec::new();
    for Finding { first, behaviour } in findings {
        words.push(first.map_or(0, |first| u64::from(first) + 1));
        match behaviour {
            Behaviour::Unknown => words.push(0),
            Behaviour::Ended(None) => words.push(1),
            Behaviour::Ended(Some(last)) => words.extend([2, u64::from(*last)]),
            Behaviour::Periodic { start, pattern } => {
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
        let behaviour = match words.next()? {
            0 => Behaviour::Unknown,
            1 => Behaviour::Ended(None),
            2 => Behaviour::Ended(Some(words.next()?)),
            3 => {
                let (start, period) = (words.next()?, words.next().filter(|&period| period > 0)?);
                let times = (i64::from(start)..).take(period as usize);
                let pattern = times.map(|time| Some(i64::from(words.next()?) - time));
                Behaviour::Periodic { start, pattern: pattern.collect::<Option<_>>()? }
            }
            _ => return None,
        };
        if (first == 0) != (behaviour == Behaviour::Ended(None)) {
            return None;
        }
        findings.push(Finding { first: first.checked_sub(1), behaviour });
    }
    Some(findings)
}
