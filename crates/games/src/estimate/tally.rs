//! The mean and the spread of the samples so far, and when they are enough.

use super::Effort;

/// Fewer samples than this may have missed the rare large ones, so their spread is not trusted.
pub(super) const TRUSTED_SAMPLES: u64 = 200;

/// Samples are added in the order of their numbers, so the rounding never depends on who drew them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SampleStats {
    pub samples: u64,
    /// The logarithm of the first sample, which is the unit of the rest.
    ln_unit: f64,
    mean: f64,
    /// The squared distances from the mean, added up.
    squares: f64,
}

impl SampleStats {
    pub fn add(&mut self, ln_sample: f64) {
        if self.samples == 0 {
            self.ln_unit = ln_sample;
        }
        self.samples += 1;
        let sample = (ln_sample - self.ln_unit).exp();
        let distance = sample - self.mean;
        self.mean += distance / self.samples as f64;
        self.squares += distance * (sample - self.mean);
    }

    pub fn ln_mean(&self) -> f64 {
        self.ln_unit + self.mean.ln()
    }

    /// The variance of one sample, over the squared mean. Until it is trusted it is at least 1.
    fn spread(&self) -> f64 {
        let seen = self.squares / (self.samples as f64 - 1.0) / (self.mean * self.mean);
        if self.samples < TRUSTED_SAMPLES { seen.max(1.0) } else { seen }
    }

    /// The standard error of the mean, as a share of it.
    pub fn relative_error(&self) -> f64 {
        (self.spread() / self.samples as f64).sqrt()
    }

    /// How many samples the effort asks for, as far as these tell.
    pub fn wanted(&self, effort: Effort) -> u64 {
        match effort {
            Effort::Samples(samples) => samples,
            Effort::WithinBillionths(error) => samples_for(self.spread(), error),
        }
    }

    pub fn to_words(self) -> Vec<u64> {
        vec![self.samples, self.ln_unit.to_bits(), self.mean.to_bits(), self.squares.to_bits()]
    }

    /// The inverse of [`SampleStats::to_words`], or `None` for words that no samples give.
    pub fn from_words(words: &[u64]) -> Option<SampleStats> {
        let &[samples, ln_unit, mean, squares] = words else { return None };
        let [ln_unit, mean, squares] = [ln_unit, mean, squares].map(f64::from_bits);
        let tally = SampleStats { samples, ln_unit, mean, squares };
        let possible = tally.ln_mean().is_finite() && squares.is_finite() && squares >= 0.0;
        (if samples == 0 { tally == SampleStats::default() } else { possible }).then_some(tally)
    }
}

/// The samples that bring this relative variance down to a relative standard error.
pub(super) fn samples_for(spread: f64, billionths: u64) -> u64 {
    let error = billionths as f64 / 1e9;
    ((spread / (error * error)).ceil() as u64).max(TRUSTED_SAMPLES)
}
