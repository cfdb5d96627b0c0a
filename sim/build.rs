//! On macOS the game runs on the first thread, whose stack only the linker can enlarge.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        // 16 MiB, as `on_large_stack` gives elsewhere.
        println!("cargo::rustc-link-arg-bins=-Wl,-stack_size,0x1000000");
    }
}
