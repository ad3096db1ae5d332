//! `println!` in a page. Rust's library throws such words away there, so `retake web` finds these
//! functions by name and has the library's own call them.

use std::fmt::{Arguments, Write};
use std::{cell::RefCell, hint::black_box};
use wasm_bindgen::JsValue;
use web_sys::console;

thread_local! {
    /// The line that `print!` has begun, and the one that `eprint!` has.
    static BEGUN: RefCell<[String; 2]> = const { RefCell::new([String::new(), String::new()]) };
}

/// Keeps both sets of functions in the program, each whole and with its usual parameters.
pub(super) fn keep() {
    black_box([print_to_log, print_to_warning] as [fn(Arguments); 2]);
    if black_box(false) {
        let words = black_box(format_args!(""));
        print!("{words}");
        println!("{words}{words}");
        eprint!("{words}");
        eprintln!("{words}{words}");
    }
}

fn print_to_log(words: Arguments) {
    add(0, words, console::log_1);
}

fn print_to_warning(words: Arguments) {
    add(1, words, console::warn_1);
}

fn add(stream: usize, words: Arguments, show: fn(&JsValue)) {
    // Taken out meanwhile, as formatting a value may itself print.
    let mut text = BEGUN.with_borrow_mut(|begun| std::mem::take(&mut begun[stream]));
    _ = text.write_fmt(words);
    if let Some(end) = text.rfind('\n') {
        show(&text[..end].into());
        text = text[end + 1..].into();
    }
    BEGUN.with_borrow_mut(|begun| begun[stream] = text);
}
