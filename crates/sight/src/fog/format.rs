//! The saved form of a fog. All numbers are little-endian.
//!
//! After the magic come the version (`u32`), the cell size (`f32`) and the number of tiles (`u32`).
//! A tile is its column and row (`i32`), a mask (`u64`) of the rows that differ from the row below,
//! counting from an empty one, and then those rows (`u64`).

use super::{EDGE, Fog, SIDE};
use crate::{SightError, file, limits::MAX_FOG_TILES};
use glam::IVec2;
use std::path::Path;

const MAGIC: [u8; 8] = *b"DUSKFOG\0";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1024 * MAX_FOG_TILES as u64;

impl Fog {
    /// The fog in a compact form with a version, to keep in a saved game.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(
            [VERSION, self.cell_size.to_bits(), self.tiles.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        for (place, rows) in &self.tiles {
            let differs =
                |row: &usize| rows[*row] != row.checked_sub(1).map_or(0, |below| rows[below]);
            let stored = (0..rows.len()).filter(differs);
            bytes.extend(place.map(i32::to_le_bytes).as_flattened());
            bytes.extend(
                stored
                    .clone()
                    .fold(0u64, |mask, row| mask | 1 << row)
                    .to_le_bytes(),
            );
            bytes.extend(stored.flat_map(|row| rows[row].to_le_bytes()));
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an earlier one.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, SightError> {
        const DAMAGED: SightError = SightError::BadFog("is damaged");
        let bytes = &mut bytes;
        if take(bytes)? != MAGIC {
            return Err(SightError::BadFog("is some other kind of data"));
        }
        match u32::from_le_bytes(take(bytes)?) {
            VERSION => {}
            0 => return Err(DAMAGED),
            newer => return Err(SightError::NewerFog(newer)),
        }
        let mut fog = Self::new(f32::from_le_bytes(take(bytes)?)).map_err(|_| DAMAGED)?;
        let count = u32::from_le_bytes(take(bytes)?) as usize;
        if count > MAX_FOG_TILES {
            return Err(DAMAGED);
        }
        for _ in 0..count {
            let place = [
                i32::from_le_bytes(take(bytes)?),
                i32::from_le_bytes(take(bytes)?),
            ];
            let stored = u64::from_le_bytes(take(bytes)?);
            let (mut rows, mut bits) = ([0; SIDE as usize], 0);
            for (y, row) in rows.iter_mut().enumerate() {
                if stored >> y & 1 == 1 {
                    bits = u64::from_le_bytes(take(bytes)?);
                }
                *row = bits;
            }
            if !place
                .iter()
                .all(|tile| (-EDGE / SIDE..EDGE / SIDE).contains(tile))
            {
                return Err(DAMAGED);
            }
            fog.merge(IVec2::from(place), &rows);
        }
        if bytes.is_empty() && fog.tiles.len() == count {
            Ok(fog)
        } else {
            Err(DAMAGED)
        }
    }

    /// Writes the fog to a file atomically. Errors name the file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SightError> {
        file::write(path, &self.to_bytes())
    }

    /// Reads a file that [`save`](Self::save) wrote. Errors name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SightError> {
        let path = path.as_ref();
        file::named(path, || Self::from_bytes(&file::read(path, MAX_BYTES)?))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], SightError> {
    let (first, rest) = bytes
        .split_first_chunk()
        .ok_or(SightError::BadFog("is truncated"))?;
    *bytes = rest;
    Ok(*first)
}
