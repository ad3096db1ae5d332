//! The kinds of each picture format. The crate `image` says what they should look like.

use super::{pixels, with_files};
use crate::support::*;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use image::{ColorType, Rgba, RgbaImage, codecs};
use retake::{Dice, prelude::*};
use std::io::Cursor;

fn as_image(picture: &RgbaImage) -> Image {
    Image::from_rgba(picture.width(), picture.height(), picture)
}

#[track_caller]
fn assert_reads_alike(kind: &str, file: &[u8]) {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().unwrap();
    let mut decoder = reader.into_decoder().unwrap();
    let orientation = decoder.orientation().unwrap();
    let mut expected = DynamicImage::from_decoder(decoder).unwrap();
    expected.apply_orientation(orientation);
    let read = with_files(&[("picture", file)]).0.image("picture");
    assert_eq!(pixels(&read), pixels(&as_image(&expected.into_rgba8())), "{kind}");
}

/// 5 x 3 pixels at 16 bits a channel.
fn noise() -> DynamicImage {
    let dice = Dice::new(3);
    let pixel = |_, _| Rgba([(); 4].map(|()| dice.random(0..65_536u32) as u16));
    DynamicImage::ImageRgba16(image::ImageBuffer::from_fn(5, 3, pixel))
}

/// Each is 5 x 3, so that its rows need padding.
pub fn bitmaps() -> [(&'static str, Vec<u8>); 12] {
    let dice = Dice::new(4);
    let random = |count: usize| (0..count).map(|_| dice.random(0..256u32) as u8).collect();
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
    let file = |header: Vec<u8>, palette: Vec<u8>, data: Vec<u8>| {
        let start = (14 + header.len() + palette.len()) as u32;
        [b"BM".into(), numbers(&[start + data.len() as u32, 0, start]), header, palette, data]
            .concat()
    };
    let header = |length: u32, height: i32, bits: u32, compression: u32, masks: &[u32]| {
        let fields = [length, 5, height as u32, bits << 16 | 1, compression, 0, 0, 0, 0, 0];
        let mut header = numbers(&[&fields, masks].concat());
        header.resize(header.len().max(length as usize), 0);
        header
    };
    let plain = |bits: usize, height: i32| {
        let palette = random(if bits <= 8 { 4 << bits } else { 0 });
        file(header(40, height, bits as u32, 0, &[]), palette, random((5 * bits).div_ceil(32) * 12))
    };
    let masked =
        |length, bits, masks: &[u32]| file(header(length, 3, bits, 3, masks), vec![], random(60));
    let runs = |bits: u32, compression, literal: &[u8]| {
        let data = [&[5, 0x12, 0, 0, 0, 3], literal, &[2, 0x34, 0, 0, 0, 2, 2, 0, 3, 0x56, 0, 1]];
        file(header(40, 3, bits, compression, &[]), random(4 << bits), data.concat())
    };
    [
        ("1 bit", plain(1, 3)),
        ("4 bits", plain(4, 3)),
        ("8 bits", plain(8, 3)),
        ("16 bits", plain(16, 3)),
        ("24 bits", plain(24, 3)),
        ("32 bits, top down", plain(32, -3)),
        ("565", masked(40, 16, &[0xf800, 0x07e0, 0x001f])),
        ("4444", masked(108, 16, &[0x0f00, 0x00f0, 0x000f, 0xf000])),
        ("alpha", masked(124, 32, &[0xff00_0000, 0xff_0000, 0xff00, 0xff])),
        ("runs of 8 bits", runs(8, 1, &[7, 8, 9, 0])),
        ("runs of 4 bits", runs(4, 2, &[0x78, 0x90])),
        ("OS/2", file(numbers(&[12, 3 << 16 | 5, 4 << 16 | 1]), random(48), random(12))),
    ]
}

#[test]
fn every_kind_of_bmp_is_read_and_one_that_is_cut_off_is_refused() {
    for (kind, file) in bitmaps() {
        assert_reads_alike(kind, &file);
        let start = u16::from_le_bytes([file[10], file[11]]);
        let (game, _folder) = with_files(&[("cut", &file[..usize::from(start) + 5])]);
        assert_says(game.try_image("cut").unwrap_err(), &["cut off"]);
    }
}

#[test]
fn png_and_jpeg_are_read_in_grey_and_colour_at_each_depth() {
    let all = noise();
    let kinds: [DynamicImage; 7] = [
        all.to_luma8().into(),
        all.to_rgb8().into(),
        all.to_luma_alpha8().into(),
        all.to_rgba8().into(),
        all.to_luma16().into(),
        all.to_rgb16().into(),
        all,
    ];
    for (format, kinds) in [(ImageFormat::Png, &kinds[..]), (ImageFormat::Jpeg, &kinds[..2])] {
        for picture in kinds {
            let mut file = Cursor::new(Vec::new());
            picture.write_to(&mut file, format).unwrap();
            assert_reads_alike(&format!("{format:?} {:?}", picture.color()), file.get_ref());
        }
    }
}

#[test]
fn a_photograph_is_turned_the_way_that_its_camera_says() {
    fn write(mut encoder: impl ImageEncoder, exif: &[u8]) {
        encoder.set_exif_metadata(exif.into()).unwrap();
        encoder.write_image(&noise().to_rgb8(), 5, 3, ColorType::Rgb8.into()).unwrap();
    }
    for way in 0..10 {
        let little =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[way, 0, 0, 0][..]].concat();
        let big = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01", &[0, way, 0, 0][..]].concat();
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        write(codecs::jpeg::JpegEncoder::new(&mut jpeg), &little);
        write(codecs::png::PngEncoder::new(&mut png), &big);
        assert_reads_alike(&format!("JPEG, way {way}"), &jpeg);
        assert_reads_alike(&format!("PNG, way {way}"), &png);
    }
}

#[test]
fn each_frame_of_a_gif_is_drawn_over_what_the_last_one_left() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let (mut file, palette) = (Vec::new(), [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]);
    let mut encoder = gif::Encoder::new(&mut file, 4, 3, &palette).unwrap();
    for (left, dispose) in (0..).zip([Keep, Previous, Background, Keep]) {
        let indices = [1, 2, 0, 3, 3, 1].map(|index| (index + left as u8) % 4);
        let frame = gif::Frame::from_indexed_pixels(3, 2, indices, Some(0));
        encoder.write_frame(&gif::Frame { left, top: left % 2, dispose, ..frame }).unwrap();
    }
    drop(encoder);
    let expected = codecs::gif::GifDecoder::new(Cursor::new(&file)).unwrap().into_frames();
    let expected: Vec<_> =
        expected.map(|frame| pixels(&as_image(frame.unwrap().buffer()))).collect();
    let read = with_files(&[("a.gif", &file)]).0.sheet("a.gif");
    assert_eq!(read.frames().iter().map(pixels).collect::<Vec<_>>(), expected);
}

#[test]
fn a_picture_that_is_too_large_is_refused_by_its_header_in_every_format() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let file = super::encoded(20_000, 1, format);
        let (game, _folder) = with_files(&[("wide", &file[..file.len() - 4])]);
        assert_says(game.try_image("wide").unwrap_err(), &["20000 x 1", "8192"]);
    }
}
