//! The one hash that records, shards and file names use.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// 128 bits of the SHA-256 of a value's JSON, in hexadecimal.
pub fn hash(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("what is hashed has only text for keys");
    let digest = Sha256::digest(json);
    digest[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
