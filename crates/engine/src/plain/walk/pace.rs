//! Keeps the steps of a walk short, so that a run can stop soon.

use super::{Recurrence, Walk};

/// The cells that can be copied in about the time of one position.
const COPIES_A_POSITION: u64 = 2;

impl<R: Recurrence> Walk<R> {
    /// The number to advance to in a step of about `stride` positions.
    ///
    /// When a row grows, its running sums are copied, which can take far longer than a step. The
    /// walk then stops just before that position, and each call copies a part. A save does not hold
    /// those parts. So the first step after a load finishes the copy however long it takes, and
    /// every run makes progress.
    pub(in crate::plain) fn pace(&mut self, stride: u64) -> u64 {
        let until = self.number.saturating_add(stride).min(self.last());
        let (most, numbering) = (stride.saturating_mul(COPIES_A_POSITION), &self.numbering);
        if std::mem::take(&mut self.resumed) {
            return until;
        }
        // A row that grows again before `until` copies no more cells than it sees positions.
        let mut rows = vec![0; self.rows.len() - 1];
        numbering.tail(0, until, &mut rows);
        let mut first = 0;
        for (row, &length) in rows.iter().enumerate().take_while(|&(_, &length)| length >= 2) {
            first += numbering.shorter(row, length);
            let new_tails = numbering.shorter(row + 1, length)..numbering.at_most(row + 1, length);
            let cells = new_tails.end - new_tails.start;
            if first <= self.number || cells <= most {
                continue;
            }
            if first > self.number + 1 {
                return first - 1;
            }
            let copied = if self.ahead.0 == first { self.ahead.1 } else { 0 };
            let part = new_tails.start + copied..new_tails.start + copied + most;
            let (base, words) = (self.bases[row], size_of_val(self.value()) / 8);
            numbering.cuts(row + 1, length, |from, to, count| {
                let (start, end) = (to.max(part.start), (to + count).min(part.end));
                let at = |cell: u64| (base + cell as usize) * words;
                if start < end {
                    self.sums.copy_within(at(from + start - to)..at(from + end - to), at(start));
                }
            });
            self.ahead = (first, copied + most);
            return if copied + most < cells { self.number } else { first };
        }
        until
    }
}
