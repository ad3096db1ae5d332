//! A shader as the renderers get it: a straight list of steps, with no branch or loop.

use std::hash::{BuildHasher, Hash};

/// The most numbers that a program is given, which is what WebGL2 can hand to each pixel.
pub const MOST_VALUES: usize = 52;
/// The most pictures that a program reads.
pub const MOST_INPUTS: usize = 4;

/// What a step does with its arguments. No step makes a NaN from finite numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits of a number.
    Constant(u32),
    /// One of the numbers that the program is given.
    Value(u8),
    /// The centre of the pixel that is being coloured.
    X,
    /// See `X`.
    Y,
    /// `a + b`.
    Add,
    /// `a - b`.
    Subtract,
    /// `a * b`.
    Multiply,
    /// `a * b + c`.
    MultiplyAdd,
    /// `a / b`, or 0 if `b` is 0.
    Divide,
    /// The smaller.
    Min,
    /// The larger.
    Max,
    /// `a`, but no less than `b` and no more than `c`.
    Clamp,
    /// `b` if `a` is below 0, or else `c`.
    IfNegative,
    /// Without its sign.
    Abs,
    /// Rounded down.
    Floor,
    /// 0 for a negative number.
    Sqrt,
    /// 2 to the power of `a`, which is limited to ±126.
    Exp2,
    /// The logarithm of `a`, which is taken to be at least 1e-30.
    Log2,
    /// From 0 to 1, by the whole numbers `a` and `b`.
    Random,
    /// A colour: that of an input at (`a`, `b`), filtered, with its edges carried on outward.
    Sample(u8),
    /// A colour from red, green, blue and alpha, each limited to the range from 0 to 1.
    Pack,
    /// Red, green, blue or alpha of a colour.
    Channel(u8),
}

impl Op {
    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        use Op::*;
        match self {
            Constant(_) | Value(_) | X | Y => 0,
            Abs | Floor | Sqrt | Exp2 | Log2 | Channel(_) => 1,
            Add | Subtract | Multiply | Divide | Min | Max | Random | Sample(_) => 2,
            MultiplyAdd | Clamp | IfNegative => 3,
            Pack => 4,
        }
    }
}

/// An operation on the results of earlier ones, which are given by their places.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub op: Op,
    pub arguments: [u16; 4],
    /// Whether it can differ from pixel to pixel.
    pub varies: bool,
}

impl Node {
    fn used(&self) -> impl Iterator<Item = usize> {
        self.arguments[..self.op.arity()].iter().map(|&place| usize::from(place))
    }
}

/// An operation from registers to a register.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Step {
    /// What it does.
    pub op: Op,
    /// Only the first [`arity`](Op::arity) count.
    pub arguments: [u16; 4],
    /// It may be one of the arguments.
    pub result: u16,
}

/// Works out the colour of a pixel, which is the result of its last step.
#[derive(Debug)]
pub struct Program {
    /// The same for programs with the same steps.
    pub id: u64,
    /// In order.
    pub steps: Vec<Step>,
    /// The steps before this one give the same for every pixel, and their registers are kept.
    pub first_varying: usize,
    /// How many registers it uses.
    pub registers: usize,
    /// How many numbers it is given: a multiple of four.
    pub values: usize,
}

impl Program {
    /// Keeps the nodes that `result` needs, in as few registers as will do.
    pub(super) fn compile(nodes: &[Node], result: usize) -> Self {
        // Each node comes after its arguments, so going backward meets its last reader first.
        let mut last_reader = vec![None; nodes.len()];
        last_reader[result] = Some(usize::MAX);
        for (place, node) in nodes.iter().enumerate().rev() {
            if last_reader[place].is_some() {
                node.used().for_each(|argument| _ = last_reader[argument].get_or_insert(place));
            }
        }
        let needed = |varies: bool| {
            let last_reader = &last_reader;
            (0..nodes.len())
                .filter(move |&at| last_reader[at].is_some() && nodes[at].varies == varies)
        };

        let (mut register_of, mut free, mut registers) = (vec![0; nodes.len()], Vec::new(), 0);
        let (mut steps, mut values) = (Vec::new(), 0);
        for place in needed(false).chain(needed(true)) {
            let node = &nodes[place];
            for argument in node.used().filter(|&it| nodes[it].varies) {
                if last_reader[argument] == Some(place) && !free.contains(&register_of[argument]) {
                    free.push(register_of[argument]);
                }
            }
            register_of[place] = free.pop().unwrap_or(registers);
            registers = registers.max(register_of[place] + 1);
            if let Op::Value(slot) = node.op {
                values = values.max((usize::from(slot) + 1).next_multiple_of(4));
            }
            let arguments = node.arguments.map(|argument| register_of[usize::from(argument)]);
            steps.push(Step { op: node.op, arguments, result: register_of[place] });
        }
        let id = foldhash::quality::FixedState::default().hash_one(&steps);
        let first_varying = needed(false).count();
        Self { id, steps, first_varying, registers: registers.into(), values }
    }
}
