//! Finds the lock file that Retake is tested with, from which new projects start. It is never copied,
//! so it cannot go stale.

fn main() {
    // A packaged crate has its own, and a checkout has the workspace's.
    let lock =
        if std::fs::exists("Cargo.lock").unwrap() { "Cargo.lock" } else { "../../Cargo.lock" };
    println!("cargo::rustc-env=LOCK_FILE={lock}");
    println!("cargo::rerun-if-changed=build.rs");
}
