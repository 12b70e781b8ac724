//! Workers that act together: the world, a node, or the group that shares a pass.

use chomp_engine::{Alone, Link};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// What the runner asks of workers beyond a sweep's [`Link`]. All call each method together.
pub trait Team: Link {
    /// The bitwise or of everyone's flags.
    fn any(&self, flags: u8) -> u8;

    /// The first worker's bytes.
    fn broadcast_bytes(&self, bytes: Vec<u8>) -> Vec<u8>;

    /// Everyone's bytes, in order. With `meanwhile`, it calls that until the others have come.
    fn gather_bytes(&self, bytes: Vec<u8>, meanwhile: Option<&mut dyn FnMut()>) -> Vec<Vec<u8>>;

    /// The team of those who name the same group.
    fn split(&self, group: usize) -> Box<dyn Team>;

    /// The team of those on this node.
    fn node(&self) -> Box<dyn Team>;

    /// The bytes that this worker has sent through [`Link::send`].
    fn sent(&self) -> u64;
}

impl dyn Team + '_ {
    /// Whether this is the worker that acts for all.
    pub fn leads(&self) -> bool {
        self.me() == 0
    }

    /// Runs `make` on the leader, and gives everyone its value.
    pub fn broadcast<T: Serialize + DeserializeOwned>(&self, make: impl FnOnce() -> T) -> T {
        if self.workers() == 1 {
            return make();
        }
        let value = self.leads().then(make);
        let bytes = self.broadcast_bytes(value.as_ref().map(encode).unwrap_or_default());
        value.unwrap_or_else(|| decode(&bytes))
    }

    /// Everyone's value, in order. With `meanwhile`, it calls that until the others have come.
    pub fn gather<T: Serialize + DeserializeOwned>(
        &self,
        value: T,
        meanwhile: Option<&mut dyn FnMut()>,
    ) -> Vec<T> {
        if self.workers() == 1 {
            return vec![value];
        }
        self.gather_bytes(encode(&value), meanwhile).iter().map(|bytes| decode(bytes)).collect()
    }

    /// Everyone's value, or for all of them the first failure.
    pub fn all_succeed<T: Serialize + DeserializeOwned>(
        &self,
        result: Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.gather(result, None).into_iter().collect()
    }

    /// This worker's own value, or for all of them the first failure.
    pub fn all_have<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        self.all_succeed(result.as_ref().map(drop).map_err(Error::clone))?;
        result
    }
}

fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("a message encodes")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    let decoded = bincode::serde::decode_from_slice(bytes, bincode::config::standard());
    decoded.expect("all workers run the same build").0
}

impl Team for Alone {
    fn any(&self, flags: u8) -> u8 {
        flags
    }

    fn broadcast_bytes(&self, bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    fn gather_bytes(&self, bytes: Vec<u8>, _: Option<&mut dyn FnMut()>) -> Vec<Vec<u8>> {
        vec![bytes]
    }

    fn split(&self, _: usize) -> Box<dyn Team> {
        Box::new(Alone)
    }

    fn node(&self) -> Box<dyn Team> {
        Box::new(Alone)
    }

    fn sent(&self) -> u64 {
        0
    }
}
