//! The disk that a checkpoint directory takes.

use chomp_engine::{Event, Needs};

use crate::{Bytes, Error, Seconds};

/// The bytes of a small file: a pass's apart from its readings, a manifest, a claim.
const SMALL_FILE: f64 = 512.0;

/// A reading of 8 bytes is written as at most 20 digits and a comma.
const TEXT_GROWTH: f64 = 21.0 / 8.0;

/// Keys, lengths and checksums add this much to a save.
const FRAME_GROWTH: f64 = 1.02;

/// Losing a pass of fewer seconds is not worth a warning.
const LONG_PASS: f64 = 30.0;

/// The warning for long passes that cannot be saved before their end.
pub fn unsaved_passes(needs: &Needs) -> Option<String> {
    (needs.state.is_none() && needs.seconds >= LONG_PASS).then(|| {
        format!(
            "this job saves only finished passes, of about {} each; a stop loses those under way",
            Seconds(needs.seconds)
        )
    })
}

/// The peak bytes of a directory.
#[derive(Clone, Copy, Debug)]
pub struct DiskBudget {
    /// With finished passes alone.
    pub least: f64,
    /// With two saves inside each running pass as well.
    pub most: f64,
}

impl DiskBudget {
    /// For this many `passes`, of which `at_once` are unfinished at a time.
    pub fn new(needs: &Needs, passes: usize, at_once: usize) -> DiskBudget {
        let least = passes as f64 * (needs.readings * TEXT_GROWTH + SMALL_FILE) + 8.0 * SMALL_FILE;
        let save = needs.state.map_or(0.0, |state| state * FRAME_GROWTH + 2.0 * SMALL_FILE);
        DiskBudget { least, most: least + 2.0 * save * at_once.min(passes) as f64 }
    }

    /// Compares it with `--disk` and with the free space. If only finished passes fit, returns the
    /// warning that says so.
    pub fn check(self, cap: Option<u64>, room: Option<u64>) -> Result<Option<Event>, Error> {
        let limits = [
            cap.map(|cap| (cap, "the cap on the disk allows")),
            room.map(|room| (room, "the disk has")),
        ];
        let Some((limit, whose)) = limits.into_iter().flatten().min() else { return Ok(None) };
        let limit = Bytes(limit as f64);
        if self.least > limit.0 {
            return Err(Error::Refused(format!(
                "the finished passes alone need {} of disk, and {whose} only {limit}",
                Bytes(self.least)
            )));
        }
        Ok((self.most > limit.0).then(|| {
            Event::Warning(format!(
                "saving only finished passes: saves inside a pass need {} of disk, and {whose} \
                 only {limit}",
                Bytes(self.most)
            ))
        }))
    }
}
