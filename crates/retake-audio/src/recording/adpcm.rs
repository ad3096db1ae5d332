//! The two kinds of ADPCM that WAV files have. Four bits correct a guess at each sample, in steps
//! that grow and shrink with the error. The tables are the formats' own.

use retake_core::sound::Encoding;

const IMA_STEPS: [u16; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
/// In 256ths: the weights of the last two samples in a guess.
const MS_WEIGHTS: [[i32; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];
/// In 256ths: what a correction of each size multiplies the step by.
const MS_GROWTH: [i32; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];

/// Replaces `samples` with those of one block, interleaved.
pub fn decode(encoding: Encoding, channels: usize, block: &[u8], samples: &mut Vec<i16>) {
    samples.clear();
    samples.resize(encoding.frames_in(block.len(), channels) as usize * channels, 0);
    for channel in 0..channels.min(samples.len()) {
        let out = &mut samples[channel..].iter_mut().step_by(channels);
        match encoding {
            Encoding::ImaAdpcm(_) => ima(block, channel, channels, out),
            _ => microsoft(block, channel, channels, out),
        }
    }
}

type Out<'a, 'b> = &'a mut dyn Iterator<Item = &'b mut i16>;

/// The channels take turns at four bytes each. A channel's first four hold a sample and a step.
fn ima(block: &[u8], channel: usize, channels: usize, out: Out) {
    let mut words = block.as_chunks().0.iter().skip(channel).step_by(channels);
    let Some(&[low, high, index, _]) = words.next() else { return };
    let (mut sample, mut index) = (i16::from_le_bytes([low, high]), usize::from(index).min(88));
    out.take(1).for_each(|first| *first = sample);
    for (code, out) in words.flatten().flat_map(|byte| [byte & 15, byte >> 4]).zip(out) {
        let (step, size) = (i32::from(IMA_STEPS[index]), usize::from(code & 7));
        let part = |bit: usize| if size & 1 << bit == 0 { 0 } else { step >> (2 - bit) };
        let change = step / 8 + part(0) + part(1) + part(2);
        sample = clip(i32::from(sample) + if code & 8 == 0 { change } else { -change });
        index = if size < 4 { index.saturating_sub(1) } else { (index + 2 * size - 6).min(88) };
        *out = sample;
    }
}

/// A block opens with each channel's weights, its step, its second sample and its first.
fn microsoft(block: &[u8], channel: usize, channels: usize, out: Out) {
    let [mut step, mut last, mut before] = [1, 3, 5].map(|field| {
        let at = field * channels + 2 * channel;
        i32::from(i16::from_le_bytes([block[at], block[at + 1]]))
    });
    let weights = MS_WEIGHTS[usize::from(block[channel]).min(6)];
    [before, last].into_iter().zip(&mut *out).for_each(|(sample, out)| *out = clip(sample));
    let codes = block[7 * channels..].iter().flat_map(|&byte| [byte, byte << 4]);
    for (code, out) in codes.skip(channel).step_by(channels).zip(out) {
        let size = i32::from(code.cast_signed() >> 4);
        *out = clip((last * weights[0] + before * weights[1]) / 256 + size * step);
        (last, before) = (i32::from(*out), last);
        step = (step * MS_GROWTH[size.unsigned_abs() as usize] / 256).clamp(16, 1 << 20);
    }
}

fn clip(sample: i32) -> i16 {
    sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
