//! The wrapper round every stored record: magic, version, length and CRC, then `postcard`.
//!
//! `postcard` decodes many wrong inputs without complaint, zeros among them, so the header is
//! checked first.

use crc::{CRC_32_ISCSI, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The present format: that of the database as a whole, and the highest version of any record.
pub(crate) const FORMAT: u32 = 2;

const MAGIC: [u8; 4] = *b"NAQB";
const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
/// The CRC follows the magic, version and length, and covers them as well as the payload.
const CRC_AT: usize = 12;
pub(crate) const HEADER_LENGTH: usize = 16;

/// Why a record cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("it is missing")]
    Missing,
    #[error("it has no header")]
    Header,
    #[error("it is not the length that its header gives")]
    Length,
    #[error("its checksum is wrong")]
    Checksum,
    #[error("it is in format {0}")]
    Format(u32),
    #[error("it does not decode")]
    Undecodable,
    #[error("it is filed in the wrong place")]
    Misfiled,
    #[error("it is impossible: {0}")]
    Invalid(String),
}

impl Flaw {
    pub fn impossible(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// A record of a later release is not damaged, and must be left alone.
    pub fn newer_format(&self) -> Option<u32> {
        match *self {
            Self::Format(found) if found > FORMAT => Some(found),
            _ => None,
        }
    }
}

/// A stored type. `versions.rs` lists them all.
pub(crate) trait Record: Serialize + DeserializeOwned {
    /// What reads it from a record of version 1, and writes it as the live type reads it.
    type Format1: Serialize + DeserializeOwned;

    /// The format in which its layout last changed.
    fn version(&self) -> u32;
}

pub(crate) fn encode<T: Record>(value: &T) -> Result<Vec<u8>, postcard::Error> {
    let payload = postcard::to_extend(value, Vec::new())?;
    let length = u32::try_from(payload.len()).map_err(|_| postcard::Error::SerializeBufferFull)?;
    let fields = [MAGIC, value.version().to_le_bytes(), length.to_le_bytes()].concat();
    Ok([&fields[..], &checksum(&fields, &payload).to_le_bytes(), &payload].concat())
}

pub(crate) fn decode<T: Record>(record: &[u8]) -> Result<T, Flaw> {
    match checked_payload(record)? {
        (1, payload) => {
            let frozen: T::Format1 = decode_exactly(payload)?;
            let live = postcard::to_extend(&frozen, Vec::new()).map_err(|_| Flaw::Undecodable)?;
            decode_exactly(&live)
        }
        (FORMAT, payload) => decode_exactly(payload),
        (other, _) => Err(Flaw::Format(other)),
    }
}

/// The version and the payload of a record whose header and checksum are undamaged.
pub(crate) fn checked_payload(record: &[u8]) -> Result<(u32, &[u8]), Flaw> {
    let (header, payload) = record.split_first_chunk::<HEADER_LENGTH>().ok_or(Flaw::Header)?;
    let (&[MAGIC, version, length, crc], _) = header.as_chunks() else { return Err(Flaw::Header) };
    if usize::try_from(u32::from_le_bytes(length)) != Ok(payload.len()) {
        return Err(Flaw::Length);
    }
    if u32::from_le_bytes(crc) != checksum(&header[..CRC_AT], payload) {
        return Err(Flaw::Checksum);
    }
    Ok((u32::from_le_bytes(version), payload))
}

fn decode_exactly<T: DeserializeOwned>(payload: &[u8]) -> Result<T, Flaw> {
    match postcard::take_from_bytes(payload) {
        Ok((value, [])) => Ok(value),
        _ => Err(Flaw::Undecodable),
    }
}

/// The payload's length that a header claims, if it is a header.
pub(crate) fn length_of(header: &[u8; HEADER_LENGTH]) -> Option<u32> {
    let (&[MAGIC, _, length, _], _) = header.as_chunks() else { return None };
    Some(u32::from_le_bytes(length))
}

/// The CRC that a record's header claims.
pub(crate) fn crc_of(record: &[u8]) -> u32 {
    let field = record.get(CRC_AT..).and_then(<[u8]>::first_chunk);
    field.copied().map_or(0, u32::from_le_bytes)
}

pub(crate) fn checksum(fields: &[u8], payload: &[u8]) -> u32 {
    let mut digest = CRC.digest();
    digest.update(fields);
    digest.update(payload);
    digest.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    type Sample = (u32, [u8; 5]);
    const SAMPLE: Sample = (70_000, *b"Eridu");

    impl Record for Sample {
        type Format1 = Self;

        fn version(&self) -> u32 {
            1
        }
    }

    impl Record for u32 {
        type Format1 = Self;

        fn version(&self) -> u32 {
            FORMAT
        }
    }

    #[test]
    fn the_layout_is_fixed() {
        let record = encode(&SAMPLE).unwrap();
        assert_eq!(record[..CRC_AT], *b"NAQB\x01\0\0\0\x08\0\0\0");
        assert_eq!(record[HEADER_LENGTH..], *b"\xf0\xa2\x04Eridu");
        assert_eq!(decode(&record), Ok(SAMPLE));
    }

    #[test]
    fn every_flipped_bit_and_every_cut_is_seen_as_damage() {
        let record = encode(&SAMPLE).unwrap();
        let is_damage = |flaw| matches!(flaw, Flaw::Header | Flaw::Length | Flaw::Checksum);
        for bit in 0..record.len() * 8 {
            let mut flipped = record.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(decode::<Sample>(&flipped).is_err_and(is_damage), "bit {bit}");
        }
        for length in 0..record.len() {
            assert!(decode::<Sample>(&record[..length]).is_err_and(is_damage), "length {length}");
        }
        assert_eq!(decode::<Sample>(&vec![0; record.len()]), Err(Flaw::Header));
    }

    #[test]
    fn a_record_of_another_type_is_not_half_read() {
        assert_eq!(decode::<u32>(&encode(&SAMPLE).unwrap()), Err(Flaw::Undecodable));
    }
}
