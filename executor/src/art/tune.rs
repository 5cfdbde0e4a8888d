//! A tune for a music box.

use crate::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::{f32::consts::TAU, io::Cursor};

const RATE: u32 = 11_025;
const SAMPLES_PER_NOTE: u32 = RATE / 3;
/// Semitones above the A of 440 Hz.
const NOTES: [u8; 8] = [0, 4, 7, 12, 9, 7, 4, 2];

/// A WAV file that loops. Each note rises from silence and dies away, so nothing clicks.
pub fn wav() -> Result<Vec<u8>> {
    let format = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, format)?;
    for note in NOTES {
        let pitch = 440.0 * (f32::from(note) / 12.0).exp2();
        for sample in 0..SAMPLES_PER_NOTE {
            let gone = sample as f32 / SAMPLES_PER_NOTE as f32;
            let loudness = (gone * 50.0).min(1.0) * (1.0 - gone).powi(3);
            let phase = TAU * pitch * sample as f32 / RATE as f32;
            let wave = 0.7 * phase.sin() + 0.2 * (3.0 * phase).sin();
            writer.write_sample((wave * loudness * f32::from(i16::MAX)) as i16)?;
        }
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
