//! Tells the crate whether it is being built for Fyrox's hot reloading, which links dynamically.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(hot_reloading)");
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    if flags.contains("prefer-dynamic") {
        println!("cargo::rustc-cfg=hot_reloading");
    }
}
