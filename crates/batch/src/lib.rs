//! Runs a job's passes on one worker or many, with checkpoints.
