//! Leaving out of a web build the large decoders that none of its assets needs.

use crate::Result;
use crate::cargo::Workspace;
use crate::ship::{assets, card};
use std::ffi::OsString;

/// The variable at which Retake is compiled without a decoder, and whether a file may need that.
type Decoder = (&'static str, fn(&[u8]) -> bool);

/// Retake too goes by a file's first bytes, and not by its name.
const DECODERS: [Decoder; 2] = [
    ("RETAKE_WITHOUT_JPEG", |file| file.starts_with(&[0xff, 0xd8])),
    ("RETAKE_WITHOUT_CODECS", |file| {
        let marks: [&[u8]; 4] = [b"OggS", b"fLaC", b"ID3", &[0; 4]];
        marks.iter().any(|mark| file.starts_with(mark)) || matches!(file, [0xff, 0xe0..=0xff, ..])
    }),
];

/// Settings of cargo, for the games that these options build. A build for this machine tells which
/// those are; if there is none, every decoder stays.
pub fn settings(workspace: &Workspace, options: &[OsString]) -> Result<Vec<String>> {
    let (mut files, mut is_known) = (Vec::new(), false);
    for program in card::native_builds(workspace, options)? {
        if let Some(listed) = workspace.games.get(&program.home) {
            let own = assets::files(&program, &listed[&program.name])?;
            files.extend(own.into_iter().map(|(_, bytes)| bytes));
            is_known = true;
        }
    }
    Ok(unneeded(&files)
        .filter(|_| is_known)
        .map(|variable| format!("env.{variable}='1'"))
        .collect())
}

fn unneeded(files: &[Vec<u8>]) -> impl Iterator<Item = &str> {
    let idle = DECODERS.into_iter().filter(|(_, needs)| !files.iter().any(|file| needs(file)));
    idle.map(|(variable, _)| variable)
}

#[test]
fn a_decoder_stays_for_any_file_of_its_kind() {
    let left_out =
        |file: &[u8]| Vec::from_iter(unneeded(&[b"\x89PNG".into(), file.into()])).join(" ");
    for plain in [&b"RIFF"[..], b"MThd", b""] {
        assert_eq!(left_out(plain), "RETAKE_WITHOUT_JPEG RETAKE_WITHOUT_CODECS");
    }
    assert_eq!(left_out(b"\xff\xd8\xff\xe0"), "RETAKE_WITHOUT_CODECS");
    for sound in [&b"OggS"[..], b"fLaC", b"ID3\x04", b"\xff\xfb", b"\0\0\0\0\xff"] {
        assert_eq!(left_out(sound), "RETAKE_WITHOUT_JPEG");
    }
}
