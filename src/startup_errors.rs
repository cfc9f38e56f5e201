//! Replaces the panics caused by a missing display or graphics driver with advice.
//!
//! Bevy and winit offer no way to check first, so the panics are recognised by their messages.

use std::{panic, process};

const WITHOUT_A_WINDOW: &str = "These subcommands need no display or driver: world, region, town, dungeon, \
                                simulate, names, overhear, play, content and check. See `burgage --help`.";

pub(crate) fn explain_startup_panics() {
    let report_as_usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.payload_as_str().and_then(advice) {
        Some(advice) => {
            eprintln!("error: {advice}\n{WITHOUT_A_WINDOW}");
            process::exit(1);
        }
        None => report_as_usual(info),
    }));
}

fn advice(panic_message: &str) -> Option<&'static str> {
    let says = |words: &[&str]| words.iter().any(|word| panic_message.contains(word));
    if says(&["libxkbcommon", "LibraryOpenError", "NoWaylandLib"]) {
        Some(
            "a window library is missing. On Debian or Ubuntu, install libxkbcommon-x11-0, libxcursor1 and libxi6.",
        )
    } else if says(&["Failed to build event loop"]) {
        Some("there is no display to open a window on. Run Burgage from a desktop, or check DISPLAY.")
    } else if says(&["Unable to find a GPU", "Failed to create wgpu surface"]) {
        Some(
            "no graphics driver for Vulkan, Metal or DirectX 12 was found. Install the driver for your graphics card, or on Debian or Ubuntu \
             mesa-vulkan-drivers and libvulkan1, which also work without one.",
        )
    } else if says(&["choose present mode", "No supported formats for surface"]) {
        Some(
            "the graphics driver cannot draw on this display, as happens over some remote desktops. To use \
             Mesa's software driver instead, install it and set WGPU_ADAPTER_NAME=llvmpipe.",
        )
    } else {
        None
    }
}
