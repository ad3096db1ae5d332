//! Names with accents, which some systems store as one character and others as two.

use crate::seldom;
use harfrust::unicode::{Decomposed, combining_class, compose, decompose};

/// A name in Unicode's composed form, NFC. It uses the tables that text is shaped with, since a
/// crate for this would put a second copy in every game.
pub fn composed(name: &str) -> String {
    if name.is_ascii() {
        return name.into();
    }
    let mut parts = Vec::new();
    name.chars().for_each(|character| add_parts(character.into(), &mut parts));
    for marks in parts.split_mut(|&part| combining_class(part) == 0) {
        seldom::sort_by_key(marks, |&mark| combining_class(mark));
    }
    let (mut joined, mut base) = (Vec::<u32>::new(), None);
    for part in parts {
        // A mark reaches its letter only past those of a lower class.
        let last = joined.last().map_or(0, |&last| combining_class(last));
        let reached = base.filter(|_| last == 0 || last < combining_class(part));
        if let Some((at, both)) =
            reached.and_then(|at: usize| Some((at, compose(joined[at], part)?)))
        {
            joined[at] = both;
            continue;
        }
        if combining_class(part) == 0 {
            base = Some(joined.len());
        }
        joined.push(part);
    }
    joined.into_iter().filter_map(char::from_u32).collect()
}

fn add_parts(character: u32, parts: &mut Vec<u32>) {
    match decompose(character) {
        Some(Decomposed::Singleton(one)) => add_parts(one, parts),
        Some(Decomposed::Pair(one, two)) => {
            [one, two].into_iter().for_each(|it| add_parts(it, parts))
        }
        None => parts.push(character),
    }
}
