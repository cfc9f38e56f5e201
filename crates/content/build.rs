//! The assets are embedded, so a change to any of them must rebuild this crate.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
