//! A shader's program, printed as GLSL.

use retake_core::draw::shader::{MOST_INPUTS, Op, Program};

/// The values come as attributes, four at a time, and go on unchanged to each pixel.
pub fn vertex(program: &Program) -> String {
    let declare = |at| {
        format!("layout(location = {}) in vec4 given{at};\nflat out vec4 values{at};\n", at + 1)
    };
    let declared: String = (0..program.values / 4).map(declare).collect();
    let copies: String =
        (0..program.values / 4).map(|at| format!("values{at} = given{at};\n")).collect();
    format!("{declared}void hand_on_values() {{\n{copies}}}\n{}", include_str!("pass.vert"))
}

pub fn fragment(program: &Program) -> String {
    let mut text = format!("const int MOST_INPUTS = {MOST_INPUTS};\n{}", include_str!("pass.frag"));
    text.extend((0..MOST_INPUTS).map(|at| format!("uniform highp sampler2D picture{at};\n")));
    text.extend((0..program.values / 4).map(|at| format!("flat in vec4 values{at};\n")));
    text += "void main() {\n";
    // Each step gets a variable of its own, as a register may hold a number and later a colour.
    let mut written_by = vec![0; program.registers];
    for (place, step) in program.steps.iter().enumerate() {
        let arguments =
            step.arguments.map(|register| format!("v{}", written_by[usize::from(register)]));
        let kind = if matches!(step.op, Op::Sample(_) | Op::Pack) { "vec4" } else { "float" };
        text += &format!("{kind} v{place} = {};\n", formula(step.op, arguments));
        written_by[usize::from(step.result)] = place;
    }
    text + &format!("result = v{} * tint;\n}}", program.steps.len() - 1)
}

fn formula(op: Op, [a, b, c, d]: [String; 4]) -> String {
    match op {
        Op::Constant(bits) => format!("uintBitsToFloat({bits}u)"),
        Op::Value(slot) => format!("values{}[{}]", slot / 4, slot % 4),
        Op::X => "floor(position.x) + 0.5".into(),
        Op::Y => "floor(position.y) + 0.5".into(),
        Op::Add => format!("{a} + {b}"),
        Op::Subtract => format!("{a} - {b}"),
        Op::Multiply => format!("{a} * {b}"),
        Op::MultiplyAdd => format!("{a} * {b} + {c}"),
        Op::Divide => format!("{b} == 0.0 ? 0.0 : {a} / {b}"),
        Op::Min => format!("min({a}, {b})"),
        Op::Max => format!("max({a}, {b})"),
        Op::Clamp => format!("min(max({a}, {b}), {c})"),
        Op::IfNegative => format!("{a} < 0.0 ? {b} : {c}"),
        Op::Abs => format!("abs({a})"),
        Op::Floor => format!("floor({a})"),
        Op::Sqrt => format!("sqrt(max({a}, 0.0))"),
        Op::Exp2 => format!("exp2(clamp({a}, -126.0, 126.0))"),
        Op::Log2 => format!("log2(max({a}, 1e-30))"),
        Op::Random => format!("random({a}, {b})"),
        Op::Sample(input) => format!("color_at(picture{input}, {input}, {a}, {b})"),
        Op::Pack => format!("limited(vec4({a}, {b}, {c}, {d}))"),
        Op::Channel(channel) => format!("{a}[{channel}]"),
    }
}
