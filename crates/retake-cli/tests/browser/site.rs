//! A game, built and served by `retake web --serve`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub struct Site {
    server: Child,
    pub folder: PathBuf,
    pub address: String,
}

impl Site {
    /// `home` is the game's folder within the repository.
    pub fn serve(home: &str, options: &[&str]) -> Self {
        // Another compiler than the one that built these tests, if that one has no wasm target.
        let toolchain = std::env::var_os("WASM_TOOLCHAIN").map(PathBuf::from);
        let tools = toolchain.iter().flat_map(|bin| {
            [("CARGO", "cargo"), ("RUSTC", "rustc")].map(|(name, tool)| (name, bin.join(tool)))
        });
        // The shell ends the server when its input closes, which it does however the tests end.
        let mut server = Command::new("sh")
            .args(["-c", r#""$0" "$@" & exec >&-; read -r _; kill $!; wait"#])
            .args([env!("CARGO_BIN_EXE_retake"), "web", "--serve", "--port=0", "--quiet"])
            .args(options)
            .envs(tools)
            .current_dir(format!("{ROOT}/{home}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let [folder, _zip, play] = [(); 3].map(|()| lines.next().expect("it is built").unwrap());
        let address = play.split(' ').find(|word| word.starts_with("http://127.0.0.1:")).unwrap();
        let folder = folder.strip_prefix("Made ").unwrap().into();
        Self { server, folder, address: address.into() }
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.stdin = None;
        _ = self.server.wait();
    }
}
