//! Sets of numbers as bits, with a quick search for the least number in none of them.

use serde::{Deserialize, Serialize};

const FULL: u64 = u64::MAX;

/// The numbers that one family has used. It only grows, and forgets the words before its first gap.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct UsedNumbers {
    /// The words before this one count as full.
    base: u32,
    words: Vec<u64>,
    /// A run of full words. In three-row Chomp most of a set is one such run, so skipping it makes
    /// a search take constant time.
    run: (u32, u32),
}

/// A set with the present moment subtracted: its first missing number, and its bits from there on.
pub(super) type Relative = (i64, Vec<u64>);

impl UsedNumbers {
    #[inline(always)]
    fn word(&self, index: u32) -> u64 {
        self.words.get(index.wrapping_sub(self.base) as usize).copied().unwrap_or(0)
    }

    /// The words that it keeps.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// Adds and returns the least number that is not here, nor in `marks`, nor in `more`.
    #[inline(always)]
    pub fn take_least(&mut self, marks: &mut Marks, more: Option<&Marks>) -> u32 {
        let floor = marks.base;
        let mut index = marks.open.max(self.base).max(more.map_or(0, |more| more.open));
        loop {
            let (own, marked) = (self.word(index), marks.word(index));
            let free = !(own | marked | more.map_or(0, |more| more.word(index)));
            if free != 0 {
                let bit = free.trailing_zeros();
                match self.words.get_mut((index - self.base) as usize) {
                    Some(word) => *word |= 1 << bit,
                    None => self.extend(floor, index, 1 << bit),
                }
                return 64 * index + bit;
            }
            index = match (own, marked) {
                (FULL, _) => self.end_of_run(index),
                (_, FULL) => marks.end_of_run(index),
                _ => index + 1,
            };
        }
    }

    #[inline(always)]
    fn end_of_run(&mut self, start: u32) -> u32 {
        let (known, known_end) = self.run;
        let mut end = start;
        loop {
            if known <= end && end < known_end {
                end = known_end;
            }
            if self.word(end) != FULL {
                break;
            }
            end += 1;
        }
        if end > known_end || (start < known && end == known_end) {
            self.run = (start, end);
        }
        end
    }

    #[cold]
    fn extend(&mut self, floor: u32, index: u32, word: u64) {
        let gap = (floor.max(self.base)..index).find(|&at| self.word(at) != FULL).unwrap_or(index);
        let spent = (gap - self.base) as usize;
        if spent > self.words.len() / 8 {
            self.words.drain(..spent.min(self.words.len()));
            self.base = gap;
        }
        let length = (index - self.base) as usize + 1;
        if !(length..=length + length / 4 + 8).contains(&self.words.capacity()) {
            let mut roomy = Vec::with_capacity(length + length / 8 + 4);
            roomy.extend_from_slice(&self.words);
            self.words = roomy;
        }
        self.words.resize(length - 1, 0);
        self.words.push(word);
    }

    /// This set with all numbers below `floor`, in a form that is equal for equal sets.
    pub fn relative(&self, floor: u32, origin: u32) -> Relative {
        let word = |index: u32| self.word(index) | below(floor, index);
        let mut index = self.base.max(floor / 64);
        while word(index) == FULL {
            index += 1;
        }
        let shift = word(index).trailing_ones();
        let pair = |at: u32| u128::from(word(at)) | u128::from(word(at + 1)) << 64;
        let end = self.base + self.words.len() as u32;
        let mut bits: Vec<u64> = (index..end).map(|at| (pair(at) >> shift) as u64).collect();
        bits.truncate(bits.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        (i64::from(64 * index + shift) - i64::from(origin), bits)
    }
}

/// The bits of a word that lie below `floor`.
fn below(floor: u32, index: u32) -> u64 {
    let bits = floor.saturating_sub(64 * index);
    if bits >= 64 { FULL } else { (1 << bits) - 1 }
}

/// The numbers that are ruled out at one moment.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Marks {
    base: u32,
    words: Vec<u64>,
    /// For each word, how many after it are known to be full if it is.
    full_after: Vec<u32>,
    /// The first word with a gap.
    open: u32,
}

impl Marks {
    /// Just the numbers below `floor`.
    pub fn new(floor: u32) -> Marks {
        let mut marks = Marks { base: 0, words: Vec::new(), full_after: Vec::new(), open: 0 };
        marks.reset(floor);
        marks
    }

    /// [`Marks::new`], in place.
    pub fn reset(&mut self, floor: u32) {
        (self.base, self.open) = (floor / 64, floor / 64);
        self.words.clear();
        self.full_after.clear();
        self.full_after.push(0);
        self.words.push(below(floor, self.base));
    }

    #[inline(always)]
    fn word(&self, index: u32) -> u64 {
        self.words.get(index.wrapping_sub(self.base) as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn end_of_run(&mut self, start: u32) -> u32 {
        let mut end = start;
        while self.word(end) == FULL {
            end += 1 + self.full_after[(end - self.base) as usize];
        }
        self.full_after[(start - self.base) as usize] = end - start - 1;
        end
    }

    #[inline(always)]
    pub fn mark_if_above_floor(&mut self, number: u32) {
        if number / 64 >= self.open {
            self.mark(number);
        }
    }

    /// Adds a number that is not below the floor.
    #[inline(always)]
    pub fn mark(&mut self, number: u32) {
        let at = (number / 64 - self.base) as usize;
        if at >= self.words.len() {
            self.words.resize(at + 1, 0);
            self.full_after.resize(at + 1, 0);
        }
        self.words[at] |= 1 << (number % 64);
        while self.word(self.open) == FULL {
            self.open += 1;
        }
    }
}
