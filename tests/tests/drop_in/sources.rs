//! The two ways in which Duskline reaches a user, each made from the working tree as it is.

use crate::project::{cargo, checkout, run};
use duskline_tests::copy_tree;
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    process::Command,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PACKAGES: [&str; 9] = [
    "duskline",
    "duskline-bake",
    "duskline-baked",
    "duskline-cli",
    "duskline-editor",
    "duskline-file",
    "duskline-pins",
    "duskline-shaders",
    "duskline-sight",
];

pub struct Source {
    /// Holds all that the test makes. It is left behind if the test fails.
    pub folder: PathBuf,
    is_git: bool,
}

impl Source {
    pub fn git() -> Self {
        let source = Self::copy_of_checkout(true);
        let git = |arguments: &str| {
            let mut git = Command::new("git");
            // A fixed author and date give the same commit for the same files, and so no rebuild.
            for who in ["AUTHOR", "COMMITTER"] {
                git.env(format!("GIT_{who}_NAME"), "test");
                git.env(format!("GIT_{who}_EMAIL"), "test@example.com");
                git.env(format!("GIT_{who}_DATE"), "2020-01-01T00:00:00Z");
            }
            run(git.current_dir(source.copy()).args(arguments.split(' ')));
        };
        ["init", "add .", "commit --no-gpg-sign --no-verify -m Copy"]
            .into_iter()
            .for_each(git);
        source
    }

    pub fn packages() -> Self {
        let source = Self::copy_of_checkout(false);
        let mut package = cargo(&source.copy(), "package --no-verify --allow-dirty");
        run(package
            .env_remove("CARGO_BUILD_BUILD_DIR")
            .args(PACKAGES.map(|name| format!("--package={name}"))));
        for name in PACKAGES {
            let archive = source
                .copy()
                .join(format!("target/package/{name}-{VERSION}.crate"));
            run(Command::new("tar")
                .arg("-xzf")
                .arg(archive)
                .current_dir(&source.folder));
        }
        fs::remove_dir_all(source.copy()).unwrap();

        // This stands in for the registry, for every cargo command in the folder.
        let patches = PACKAGES.map(|name| format!("{name}.path = \"{name}-{VERSION}\"\n"));
        fs::create_dir(source.folder.join(".cargo")).unwrap();
        let config = format!("[patch.crates-io]\n{}", patches.concat());
        fs::write(source.folder.join(".cargo/config.toml"), config).unwrap();
        source
    }

    /// What follows the `=` in a user's Cargo.toml.
    pub fn dependency(&self) -> String {
        match self.is_git {
            true => format!("{{ git = \"{}\" }}", self.url()),
            false => format!("\"{VERSION}\""),
        }
    }

    /// Tells `cargo install` where the command is.
    pub fn command<'a>(&self, install: &'a mut Command) -> &'a mut Command {
        match self.is_git {
            true => install.args(["--git", &self.url(), "duskline-cli"]),
            false => install.args(["--path", &format!("duskline-cli-{VERSION}")]),
        }
    }

    pub fn remove(self) {
        fs::remove_dir_all(self.folder).unwrap();
    }

    fn url(&self) -> String {
        format!("file://{}", self.copy().display())
    }

    fn copy(&self) -> PathBuf {
        self.folder.join("duskline")
    }

    fn copy_of_checkout(is_git: bool) -> Self {
        // Cargo names what it builds after the path, so a new path each run would fill the disk.
        let mut hasher = DefaultHasher::new();
        (checkout(), is_git).hash(&mut hasher);
        let folder = std::env::temp_dir().join(format!("duskline-drop-in-{:x}", hasher.finish()));
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        fs::create_dir(&folder).unwrap();
        let source = Self { folder, is_git };
        // Not data/: a user's game must need nothing from there.
        for part in [
            "Cargo.toml",
            "Cargo.lock",
            "crates",
            "editor",
            "executor",
            "game",
            "shaders",
            "tests",
        ] {
            copy_tree(&checkout().join(part), &source.copy().join(part));
        }
        source
    }
}
