//! Where a new project takes Retake from.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

#[derive(Debug, PartialEq)]
pub enum Source {
    Registry,
    Git { url: String, commit: Option<String> },
    Checkout(PathBuf),
}

impl Source {
    pub fn git(url: &str) -> Self {
        Self::Git { url: url.into(), commit: None }
    }

    pub fn checkout(folder: &Path) -> Result<Self, String> {
        let found = std::path::absolute(folder).ok();
        found.filter(|root| root.join("crates/retake-core").is_dir()).map(Self::Checkout).ok_or(
            format!(
                "`{}` is no checkout of Retake; give the folder that holds its README",
                folder.display()
            ),
        )
    }

    /// The same Retake as this tool was built with.
    pub fn of_this_tool() -> Self {
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        Self::installed_from_git()
            .or_else(|| Self::checkout(built_in?).ok())
            .unwrap_or(Self::Registry)
    }

    /// As the dependency `retake-cli`, of exactly this version.
    #[cfg(any(test, not(feature = "bundle"), not(feature = "map"), not(feature = "web")))]
    pub fn for_the_tool(&self) -> String {
        match self {
            Self::Registry => concat!("'=", env!("CARGO_PKG_VERSION"), "'").into(),
            Self::Git { .. } => self.to_string(),
            Self::Checkout(root) => Self::Checkout(root.join("crates/retake-cli")).to_string(),
        }
    }

    /// `cargo install` keeps a list of its packages beside its `bin` folder.
    fn installed_from_git() -> Option<Self> {
        let list = env::current_exe().ok()?.ancestors().nth(2)?.join(".crates2.json");
        let list: Value = serde_json::from_slice(&fs::read(list).ok()?).ok()?;
        list["installs"].as_object()?.keys().find_map(|package| Self::of_package(package))
    }

    /// From `retake-cli VERSION (git+URL?QUERY#COMMIT)`.
    fn of_package(package: &str) -> Option<Self> {
        let (_, place) = package.strip_prefix("retake-cli ")?.split_once(" (git+")?;
        let (url, commit) = place.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::Git { url: url.split('?').next()?.into(), commit: Some(commit.into()) })
    }
}

/// As a dependency in `Cargo.toml`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A JSON string is a TOML string too.
        let quoted = |text: &str| Value::from(text);
        match self {
            Self::Registry => write!(f, "{}", quoted(env!("CARGO_PKG_VERSION"))),
            Self::Git { url, commit: None } => write!(f, "{{ git = {} }}", quoted(url)),
            Self::Git { url, commit: Some(commit) } => {
                write!(f, "{{ git = {}, rev = {} }}", quoted(url), quoted(commit))
            }
            Self::Checkout(root) => write!(f, "{{ path = {} }}", quoted(&root.to_string_lossy())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_from_git_pins_its_own_commit() {
        let source = Source::of_package("retake-cli 0.1.0 (git+file:///a/b?branch=next#12ab)");
        assert_eq!(source.unwrap().to_string(), r#"{ git = "file:///a/b", rev = "12ab" }"#);
        assert_eq!(Source::of_package("retake-cli 0.1.0 (path+file:///a/b)"), None);
        assert_eq!(Source::of_package("other 0.1.0 (git+file:///a/b#12ab)"), None);
    }
}
