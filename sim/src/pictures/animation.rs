//! An animated PNG in which each frame holds only the pixels that changed.

use std::mem::replace;

use anyhow::{Context, Result};
use naqbu_records::Millis;
use png::{BlendOp, ColorType, Compression, Encoder, Filter};

use super::palette::Palette;
use crate::picture::Picture;

const TRANSPARENT: [u8; 4] = [0; 4];
/// A pixel that drifts by less than this in every channel waits until it has drifted further.
/// Flickering torchlight would otherwise change most of every frame.
const UNSEEN_DRIFT: u8 = 6;
/// Six bits a channel look the same and pack smaller.
const KEPT_BITS: u8 = 0b1111_1100;
const FEW_COLOURS: u8 = 127;

pub fn encode(frames: &[Picture], interval: Millis) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = encoder(&mut file, frames, interval, ColorType::Rgba)?.write_header()?;
    let mut shown = vec![None; frames[0].size.pixels()];
    for (frame, next) in frames.iter().zip(frames.iter().cycle().skip(1)) {
        let pixels = shown.iter_mut().zip(&frame.pixels).zip(&next.pixels);
        let changes: Vec<_> =
            pixels.map(|((shown, &wanted), &next)| change(shown, wanted, next)).collect();
        writer.write_image_data(changes.as_flattened())?;
    }
    writer.finish()?;
    Ok(file)
}

/// The same in few colours, which is far smaller where the whole picture shakes.
pub fn encode_in_few_colours(frames: &[Picture], interval: Millis) -> Result<Vec<u8>> {
    let (mut file, palette) = (Vec::new(), Palette::of(frames, FEW_COLOURS));
    let mut encoder = encoder(&mut file, frames, interval, ColorType::Indexed)?;
    // The entry after the last colour is transparent.
    let unchanged = u8::try_from(palette.colours.len())?;
    encoder.set_palette([palette.colours.as_flattened(), &[0; 3]].concat());
    encoder.set_trns([vec![u8::MAX; unchanged.into()], vec![0]].concat());
    let mut writer = encoder.write_header()?;
    let mut shown = vec![unchanged; frames[0].size.pixels()];
    for frame in frames {
        let wanted = frame.pixels.iter().map(|&pixel| palette.index_of(pixel));
        let change =
            |(shown, wanted)| if replace(shown, wanted) == wanted { unchanged } else { wanted };
        writer.write_image_data(&shown.iter_mut().zip(wanted).map(change).collect::<Vec<_>>())?;
    }
    writer.finish()?;
    Ok(file)
}

fn encoder<'a>(
    file: &'a mut Vec<u8>,
    frames: &[Picture],
    interval: Millis,
    colours: ColorType,
) -> Result<Encoder<'static, &'a mut Vec<u8>>> {
    let size = frames.first().context("an animation needs a frame")?.size;
    let mut encoder = Encoder::new(file, size.width, size.height);
    encoder.set_color(colours);
    encoder.set_compression(Compression::High);
    encoder.set_filter(Filter::NoFilter);
    encoder.set_animated(frames.len().try_into()?, 0)?;
    encoder.set_frame_delay(interval.0.try_into()?, 1000)?;
    encoder.set_blend_op(BlendOp::Over)?;
    Ok(encoder)
}

fn change(shown: &mut Option<[u8; 3]>, wanted: [u8; 3], next: [u8; 3]) -> [u8; 4] {
    let [wanted, next] = [wanted, next].map(|pixel| pixel.map(|channel| channel & KEPT_BITS));
    // A pixel that has come to rest is put right, or it would leave a ghost of what was there.
    let drift = if wanted == next { 1 } else { UNSEEN_DRIFT };
    let is_near = |shown: [u8; 3]| shown.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < drift);
    if shown.is_some_and(is_near) {
        return TRANSPARENT;
    }
    let [red, green, blue] = *shown.insert(wanted);
    [red, green, blue, u8::MAX]
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::picture::Size;

    #[test]
    fn a_frame_holds_what_moved_or_came_to_rest_and_not_what_flickered() {
        let greys = [[40, 40, 40, 40], [40, 200, 44, 44], [40, 200, 40, 44]];
        let frames = greys
            .map(|row| Picture { size: Size::new(4, 1), pixels: row.map(|grey| [grey; 3]).into() });
        let file = encode(&frames, Millis(100)).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let stored = greys.map(|_| {
            let mut pixels = [[0; 4]; 4];
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            pixels.map(|pixel| (pixel != TRANSPARENT).then_some(pixel[0]))
        });
        assert_eq!(stored, [[Some(40); 4], [None, Some(200), None, Some(44)], [None; 4]]);
    }
}
