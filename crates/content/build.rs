//! The assets are embedded, so a change to any of them must rebuild this crate.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(live_assets)");
    println!("cargo::rerun-if-env-changed=BURGAGE_LIVE_ASSETS");
    if std::env::var_os("BURGAGE_LIVE_ASSETS").is_some() {
        println!("cargo::rustc-cfg=live_assets");
    } else {
        println!("cargo::rerun-if-changed=../../assets");
    }
}
