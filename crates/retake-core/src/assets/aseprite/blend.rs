//! The editor's blend modes. They round as it does, so that a frame equals its own export.

use super::file::Rgba;

/// How a colour in front changes the one behind it, which is given first.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    /// Each channel by itself, from 0 to 255.
    ByChannel(fn(i32, i32) -> i32),
    /// All three together, from 0 to 1.
    ByColor(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

impl Mode {
    /// The mode that has this number in a file.
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{ByChannel, ByColor};
        Some(match number {
            0 => Self::Normal,
            1 => ByChannel(multiply),
            2 => ByChannel(screen),
            3 => ByChannel(|back, front| hard_light(front, back)), // Overlay
            4 => ByChannel(i32::min),                              // Darken
            5 => ByChannel(i32::max),                              // Lighten
            6 => ByChannel(|back, front| divide(back, 255 - front)), // Colour dodge
            7 => ByChannel(|back, front| 255 - divide(255 - back, front)), // Colour burn
            8 => ByChannel(hard_light),
            9 => ByChannel(soft_light),
            10 => ByChannel(|back, front| (back - front).abs()), // Difference
            11 => ByChannel(|back, front| back + front - 2 * multiply(back, front)), // Exclusion
            12 => ByColor(|back, front| as_light_as(as_vivid_as(front, back), back)), // Hue
            13 => ByColor(|back, front| as_light_as(as_vivid_as(back, front), back)), // Saturation
            14 => ByColor(|back, front| as_light_as(front, back)), // Colour
            15 => ByColor(as_light_as),                          // Luminosity
            16 => ByChannel(|back, front| (back + front).min(255)), // Addition
            17 => ByChannel(|back, front| (back - front).max(0)), // Subtraction
            18 => ByChannel(divide),
            _ => return None,
        })
    }
}

pub fn blend(mode: Mode, back: Rgba, front: Rgba, opacity: u8) -> Rgba {
    let plain = over(back, front, opacity);
    let [red, green, blue] = match mode {
        Mode::Normal => return plain,
        _ if back[3] == 0 => return plain,
        Mode::ByChannel(mix) => [0, 1, 2].map(|at| mix(back[at].into(), front[at].into()) as u8),
        Mode::ByColor(mix) => {
            let shares = |color: Rgba| [0, 1, 2].map(|at| f64::from(color[at]) / 255.0);
            mix(shares(back), shares(front)).map(|share| (share * 255.0) as u8)
        }
    };
    // The less there is behind, the more the colour in front stays as it is.
    let (mixed, behind) = (over(back, [red, green, blue, front[3]], opacity), back[3].into());
    let overlap = multiply(behind, multiply(front[3].into(), opacity.into()));
    between(between(plain, mixed, behind), mixed, overlap)
}

/// The product of two shares of 255, rounded.
pub fn multiply(one: i32, other: i32) -> i32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

fn over(back: Rgba, front: Rgba, opacity: u8) -> Rgba {
    let (behind, cover) = (i32::from(back[3]), multiply(front[3].into(), opacity.into()));
    let alpha = behind + cover - multiply(behind, cover);
    if alpha == 0 {
        return [0; 4];
    }
    let [red, green, blue] = [0, 1, 2].map(|at| {
        let (from, to) = (i32::from(back[at]), i32::from(front[at]));
        (from + (to - from) * cover / alpha) as u8
    });
    [red, green, blue, alpha as u8]
}

fn between(from: Rgba, to: Rgba, share: i32) -> Rgba {
    [0, 1, 2, 3].map(|at| {
        let (from, to) = (i32::from(from[at]), i32::from(to[at]));
        (from + multiply(to - from, share)) as u8
    })
}

fn screen(back: i32, front: i32) -> i32 {
    back + front - multiply(back, front)
}

fn divide(back: i32, front: i32) -> i32 {
    match back {
        0 => 0,
        _ if back >= front => 255,
        _ => (back * 255 + front / 2) / front,
    }
}

fn hard_light(back: i32, front: i32) -> i32 {
    if front < 128 { multiply(back, 2 * front) } else { screen(back, 2 * front - 255) }
}

fn soft_light(back: i32, front: i32) -> i32 {
    let (back, lean) = (f64::from(back) / 255.0, 2.0 * (f64::from(front) / 255.0) - 1.0);
    let lit = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let change = if lean <= 0.0 { lean * back * (1.0 - back) } else { lean * (lit - back) };
    ((back + change) * 255.0 + 0.5) as i32
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The least and the greatest channel.
fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// A colour with the luminosity of `model`, and greyer if it must be to stay in range.
fn as_light_as(color: Rgb, model: Rgb) -> Rgb {
    let shift = luminosity(model) - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|channel| grey + (channel - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most - grey));
    }
    color
}

/// A colour with the saturation of `model`.
fn as_vivid_as(mut color: Rgb, model: Rgb) -> Rgb {
    let ([red, green, blue], (least, most)) = (color, extremes(model));
    // The channels from low to high. With some ties the editor names one twice and leaves another
    // as it was, and its pictures show that.
    let [low, middle, high] = match (red > green, green > blue) {
        (true, true) => [2, 1, 0],
        (true, false) if red > blue => [if green < blue { 1 } else { 2 }, 2, 0],
        (true, false) => [1, 0, 2],
        (false, true) if blue > red => [0, 2, 1],
        (false, true) => [2, 0, 1],
        (false, false) if red < green => [0, 1, 2],
        (false, false) => [if green < blue { 1 } else { 2 }, 1, 2],
    };
    let (saturation, range) = (most - least, color[high] - color[low]);
    (color[middle], color[high]) = match range > 0.0 {
        true => ((color[middle] - color[low]) * saturation / range, saturation),
        false => (0.0, 0.0),
    };
    color[low] = 0.0;
    color
}
