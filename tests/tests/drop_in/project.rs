//! A new Fyrox project, with Duskline added as the README says.

use crate::sources::Source;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

const GAME_CALL: &str = "executor.add_plugin(duskline::Duskline::default());";
const EDITOR_CALL: &str = "duskline_editor::install(&mut editor);";

static TEMPLATE: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fyrox-template");
    let program = root.join("bin/fyrox-template");
    if !program.exists() {
        run(cargo(
            checkout(),
            "install fyrox-template@1.0.1 --debug --locked --root",
        )
        .arg(root));
    }
    program
});

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Cargo in `folder`, sharing this workspace's built libraries but not its programs.
pub fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    cargo
        .env("CARGO_BUILD_BUILD_DIR", built)
        .env_remove("CARGO_TARGET_DIR");
    cargo.current_dir(folder).args(arguments.split(' '));
    cargo
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (out, err) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    assert!(output.status.success(), "{command:?} failed:\n{out}\n{err}");
    out.into()
}

pub struct Project {
    pub root: PathBuf,
}

impl Project {
    pub fn new(source: &Source) -> Self {
        let mut template = Command::new(&*TEMPLATE);
        run(template
            .args("init --name my_game --style 3d --vcs none".split(' '))
            .current_dir(&source.folder));
        let project = Self {
            root: source.folder.join("my_game"),
        };
        project.follow_readme(source);
        project.add_own_code();
        project.share_engine();
        project
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        cargo(&self.root, arguments)
    }

    fn follow_readme(&self, source: &Source) {
        let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
        assert!(readme.contains(GAME_CALL) && readme.contains(EDITOR_CALL));
        let plugin = format!("duskline = {}", source.dependency());
        self.depend("executor", &plugin);
        self.insert("game-dylib/Cargo.toml", &plugin, "my_game = ");
        self.insert("executor/src/main.rs", GAME_CALL, "executor.run()");
        self.depend(
            "editor",
            &format!("duskline-editor = {}", source.dependency()),
        );
        self.insert("editor/src/main.rs", EDITOR_CALL, "editor.run(event_loop)");
    }

    fn add_own_code(&self) {
        self.write("game/src/coin.rs", include_str!("added/coin.rs"));
        self.insert(
            "game/src/lib.rs",
            "pub mod coin;",
            "// Re-export the engine.",
        );
        let register =
            "_context.serialization_context.script_constructors.add::<coin::Coin>(\"Coin\");";
        self.insert(
            "game/src/lib.rs",
            register,
            "// Register your scripts here.",
        );
        self.write("executor/tests/level.rs", include_str!("added/level.rs"));
        self.write("editor/examples/export.rs", include_str!("added/export.rs"));
        self.depend("editor", "fyrox-build-tools.workspace = true");
    }

    fn share_engine(&self) {
        fs::copy(checkout().join("Cargo.lock"), self.root.join("Cargo.lock")).unwrap();

        let ours = fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
        let theirs = fs::read_to_string(self.root.join("Cargo.toml")).unwrap();
        let (theirs, _) = theirs.split_once("[profile.dev.package").unwrap();
        let engine = &ours[ours.find("[profile.dev]").unwrap()
            ..ours.find("[profile.dev.package.duskline").unwrap()];
        // Duskline itself is built again, so it is built the quick way.
        let quick = ["", "-editor", "-shaders", "-sight"]
            .map(|name| format!("[profile.dev.package.duskline{name}]\nopt-level = 0\n"));
        self.write("Cargo.toml", &format!("{theirs}{engine}{}", quick.concat()));

        // Hot reloading too needs all three to have the same engine.
        for package in ["executor", "editor", "game_dylib"] {
            let engine = |mut cargo: Command| -> BTreeSet<String> {
                let tree = run(cargo.args(["--prefix", "none", "--format", "{p} {f}"]));
                let published = tree
                    .lines()
                    .filter(|line| !line.contains(" (") || line.contains("(proc-macro)"));
                published
                    .filter(|line| !line.ends_with("(*)"))
                    .map(String::from)
                    .collect()
            };
            let built = engine(cargo(checkout(), "tree --workspace"));
            let wanted = engine(self.cargo(&format!("tree --package {package}")));
            let unbuilt: Vec<_> = wanted.difference(&built).collect();
            assert!(
                unbuilt.is_empty(),
                "{package} would build the engine again for {unbuilt:#?}"
            );
        }
    }

    fn depend(&self, package: &str, line: &str) {
        self.insert(&format!("{package}/Cargo.toml"), line, "fyrox = ");
    }

    fn insert(&self, file: &str, line: &str, before: &str) {
        let text = fs::read_to_string(self.root.join(file)).unwrap();
        assert!(
            text.contains(before),
            "the template's {file} has no {before}"
        );
        self.write(
            file,
            &text.replacen(before, &format!("{line}\n{before}"), 1),
        );
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}
