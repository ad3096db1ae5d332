//! Running a shader's program. Each step is done for a whole block of pixels before the next, so
//! choosing the step costs little beside doing it.

use super::band::Band;
use super::lanes::{Channels, centers, limit, truncate};
use super::texels::Texels;
use fearless_simd::{Simd, prelude::*};
use retake_core::draw::shader::{MOST_INPUTS, Op, Program, Step};
use retake_core::draw::{Area, Mixing};
use std::f32::consts::{LN_2, SQRT_2};

/// The pixels in a block. A typical program's registers then fit in a processor's nearest cache.
const BLOCK: usize = 128;

/// A number for each pixel of a block, or the bits of a colour.
#[derive(Clone)]
#[repr(align(64))]
pub struct Register([f32; BLOCK]);

/// A program, with all that it needs to colour an area.
pub struct Patch<'a> {
    pub program: &'a Program,
    pub inputs: &'a [Texels<'a>; MOST_INPUTS],
    pub values: &'a [f32],
    pub area: Area,
    pub tint: u32,
    pub mixing: Mixing,
}

impl Patch<'_> {
    #[inline(always)]
    pub fn draw<S: Simd>(&self, mut band: Band<S>, registers: &mut Vec<Register>) {
        let (simd, area, program) = (band.simd, self.area, self.program);
        registers.resize(registers.len().max(program.registers), Register([0.0; BLOCK]));
        let result = usize::from(program.steps.last().expect("a program has a result").result);
        let tint = Channels::splat(simd, self.tint);

        // A block is a row of vectors, which goes on in the area's next row where that one ends.
        let (mut x, mut y, mut steps) = (area.left, area.top, &program.steps[..]);
        let mut starts = [[0; 2]; BLOCK / 4];
        while y < area.bottom {
            let mut count = 0;
            while count < BLOCK / S::f32s::LEN && y < area.bottom {
                (starts[count], count, x) = ([x, y], count + 1, x + S::f32s::LEN as i32);
                if x >= area.right {
                    (x, y) = (area.left, y + 1);
                }
            }
            for step in std::mem::replace(&mut steps, &program.steps[program.first_varying..]) {
                self.run(simd, step, &starts[..count], registers);
            }
            for (vector, &[x, y]) in starts[..count].iter().enumerate() {
                let color: S::u32s = read(simd, &registers[result], vector).bitcast();
                let color =
                    if self.tint == u32::MAX { color } else { Channels::of(color).times(tint) };
                band.mix([x, y], area.right, color, self.mixing);
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, step: &Step, starts: &[[i32; 2]], registers: &mut [Register]) {
        let (result, zero) = (usize::from(step.result), S::f32s::splat(simd, 0.0));
        // Does a formula for each vector of the block, or for the first so many.
        macro_rules! each {
            ($($name:ident)* => $formula:expr) => { each!(_vector < BLOCK / S::f32s::LEN; $($name)* => $formula) };
            ($vector:ident < $count:expr; $($name:ident)* => $formula:expr) => {{
                let [$($name,)* ..] = step.arguments.map(usize::from);
                for $vector in 0..$count {
                    $(let $name = read(simd, &registers[$name], $vector);)*
                    let lanes = $vector * S::f32s::LEN..($vector + 1) * S::f32s::LEN;
                    S::f32s::store_slice(&$formula, &mut registers[result].0[lanes]);
                }
            }};
        }
        match step.op {
            Op::Constant(bits) => each!(=> S::f32s::splat(simd, f32::from_bits(bits))),
            Op::Value(slot) => each!(=> S::f32s::splat(simd, self.values[usize::from(slot)])),
            Op::X => each!(at < starts.len(); => centers(simd, starts[at][0])),
            Op::Y => each!(at < starts.len(); => S::f32s::splat(simd, starts[at][1] as f32 + 0.5)),
            Op::Add => each!(a b => a + b),
            Op::Subtract => each!(a b => a - b),
            Op::Multiply => each!(a b => a * b),
            Op::MultiplyAdd => each!(a b c => a * b + c),
            Op::Divide => each!(a b => b.simd_eq(0.0).select(zero, a / b)),
            Op::Min => each!(a b => a.min(b)),
            Op::Max => each!(a b => a.max(b)),
            Op::Clamp => each!(a b c => a.max(b).min(c)),
            Op::IfNegative => each!(a b c => a.simd_lt(0.0).select(b, c)),
            Op::Abs => each!(a => a.abs()),
            Op::Floor => each!(a => a.floor()),
            Op::Sqrt => each!(a => a.max(0.0).sqrt()),
            Op::Exp2 => each!(at < starts.len(); a => exp2::<S>(a)),
            Op::Log2 => each!(at < starts.len(); a => log2::<S>(a)),
            Op::Random => each!(at < starts.len(); a b => random::<S>(a, b)),
            Op::Sample(input) => {
                let texels = self.inputs[usize::from(input)];
                each!(at < starts.len(); x y => texels.sample::<S>(x, y).bitcast());
            }
            Op::Pack => each!(at < starts.len(); r g b a => {
                (byte::<S>(a) << 24 | byte::<S>(r) << 16 | byte::<S>(g) << 8 | byte::<S>(b)).bitcast()
            }),
            Op::Channel(channel) => {
                let shift = [16, 8, 0, 24][usize::from(channel)];
                each!(color => to_float::<S>((color.bitcast::<S::u32s>() >> shift) & 255) * (1.0 / 255.0));
            }
        }
    }
}

#[inline(always)]
fn read<S: Simd>(simd: S, register: &Register, vector: usize) -> S::f32s {
    S::f32s::from_slice(simd, &register.0[vector * S::f32s::LEN..][..S::f32s::LEN])
}

#[inline(always)]
fn byte<S: Simd>(part: S::f32s) -> S::u32s {
    truncate::<S>(limit::<S>(part * 255.0 + 0.5, 255.0))
}

#[inline(always)]
fn to_float<S: Simd>(numbers: S::u32s) -> S::f32s {
    numbers.bitcast::<S::i32s>().to_float()
}

/// The whole part goes into the exponent's bits, and a series gives the rest.
#[inline(always)]
fn exp2<S: Simd>(power: S::f32s) -> S::f32s {
    let raised = limit::<S>(power + 126.0, 252.0) + 1.0;
    let whole = truncate::<S>(raised + 0.5);
    let x = (raised - to_float::<S>(whole)) * LN_2;
    let series = (((x * (1.0 / 24.0) + 1.0 / 6.0) * x + 0.5) * x + 1.0) * x + 1.0;
    series * (whole << 23).bitcast::<S::f32s>()
}

#[inline(always)]
fn log2<S: Simd>(number: S::f32s) -> S::f32s {
    let bits: S::u32s = (limit::<S>(number, f32::MAX) + 1e-30).bitcast();
    let mantissa: S::f32s = ((bits & 0x007f_ffff) | 1f32.to_bits()).bitcast();
    let x = (mantissa - SQRT_2) / (mantissa + SQRT_2);
    let series = ((x * x * 0.2 + 1.0 / 3.0) * (x * x) + 1.0) * x;
    to_float::<S>(bits >> 23) - 126.5 + series * (2.0 / LN_2)
}

/// In whole numbers, as in pass.frag, so that a GPU gives just the same.
#[inline(always)]
fn random<S: Simd>(x: S::f32s, y: S::f32s) -> S::f32s {
    let x = truncate::<S>(limit::<S>(x + 4_194_304.0, 8_388_608.0));
    let y = truncate::<S>(limit::<S>(y + 4_194_304.0, 8_388_608.0));
    let hash = x * 0x9e37_79b1 + y * 0x85eb_ca77;
    let hash = (hash ^ (hash >> 15)) * 0x2c1b_3c6d;
    let hash = (hash ^ (hash >> 12)) * 0x297a_2d39;
    to_float::<S>((hash ^ (hash >> 15)) >> 8) * (1.0 / 16_777_216.0)
}
