//! Detects the keyboard layout, to name keys by their labels. Bindings are physical key positions.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use bevy::winit::{RawWinitWindowEvent, converters::convert_physical_key_code};
use serde::{Deserialize, Serialize};
use winit::{
    event::WindowEvent,
    keyboard::PhysicalKey,
    platform::{modifier_supplement::KeyEventExtModifierSupplement, scancode::PhysicalKeyExtScancode},
};

use crate::prelude::*;

/// No event reports a layout change, so the system is polled while there is input.
const ASKING_INTERVAL: Duration = Duration::from_secs(2);
/// Every key that types something has a scancode below this.
#[cfg(any(target_os = "linux", windows))]
const SCANCODES: u8 = 128;

/// The keys whose characters differ from those of a US keyboard.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Layout(BTreeMap<KeyCode, char>);

impl Layout {
    pub(crate) fn name(&self, key: KeyCode) -> String {
        match self.sign(key) {
            Some('.') => "The . key".to_owned(),
            Some(',') => "Comma".to_owned(),
            Some(':') => "Colon".to_owned(),
            Some(';') => "Semicolon".to_owned(),
            // The capital of ß is two letters.
            Some(sign) if sign.to_uppercase().len() > 1 => sign.to_string(),
            Some(sign) => sign.to_uppercase().collect(),
            None => match key {
                KeyCode::NumpadAdd => "Num +".to_owned(),
                KeyCode::NumpadSubtract => "Num -".to_owned(),
                key => format!("{key:?}").replace("Digit", "").replace("Arrow", "").replace("Numpad", "Num "),
            },
        }
    }

    /// The key that types what `key` types on a US keyboard, if this layout has moved it.
    pub(crate) fn moved_to(&self, key: KeyCode) -> Option<KeyCode> {
        self.0.iter().find(|&(_, &sign)| Some(sign) == us_sign(key)).map(|(&key, _)| key)
    }

    fn sign(&self, key: KeyCode) -> Option<char> {
        self.0.get(&key).copied().or_else(|| us_sign(key))
    }

    fn learn(&mut self, key: KeyCode, typed: char) {
        // The = key is shown as +.
        let sign = if typed == '=' { '+' } else { typed.to_lowercase().next().unwrap_or(typed) };
        if us_sign(key).is_some_and(|usual| usual != sign) {
            self.0.insert(key, sign);
        } else {
            self.0.remove(&key);
        }
    }
}

/// `None` for a key that is the same in every layout. That includes digits, though some layouts need Shift.
fn us_sign(key: KeyCode) -> Option<char> {
    use KeyCode::*;
    Some(match key {
        Backquote => '`',
        Minus => '-',
        Equal => '+',
        BracketLeft => '[',
        BracketRight => ']',
        Backslash => '\\',
        Semicolon => ';',
        Quote => '\'',
        Comma => ',',
        Period => '.',
        Slash => '/',
        IntlBackslash => '<',
        _ => format!("{key:?}").strip_prefix("Key")?.to_lowercase().parse().ok()?,
    })
}

/// Detects the layout by asking the system where possible, and from key presses everywhere.
#[derive(SystemParam)]
pub(crate) struct LayoutWatcher<'w, 's> {
    events: MessageReader<'w, 's, RawWinitWindowEvent>,
    asked_at: Local<'s, Option<Instant>>,
    answer: Local<'s, Vec<Option<char>>>,
}

impl LayoutWatcher<'_, '_> {
    /// The current layout, if it differs from `known`.
    pub(crate) fn change_to(&mut self, known: &Layout) -> Option<Layout> {
        let (mut layout, mut presses, mut is_in_use) = (known.clone(), Vec::new(), false);
        for raw in self.events.read() {
            use WindowEvent::{Focused, KeyboardInput, MouseInput};
            is_in_use |= matches!(raw.event, KeyboardInput { .. } | MouseInput { .. } | Focused(true));
            presses.extend(typed_by(raw));
        }
        if self.asked_at.is_none_or(|at| is_in_use && at.elapsed() > ASKING_INTERVAL) {
            *self.asked_at = Some(Instant::now());
            // An unchanged answer must not overwrite what was learnt from later key presses.
            if let Some(answer) = ask_system().filter(|answer| *answer != *self.answer) {
                let keys =
                    (0..).map(|scancode| convert_physical_key_code(PhysicalKey::from_scancode(scancode)));
                presses.splice(..0, keys.zip(&answer).filter_map(|(key, typed)| Some((key, (*typed)?))));
                *self.answer = answer;
            }
        }
        presses.into_iter().for_each(|(key, typed)| layout.learn(key, typed));
        (layout != *known).then_some(layout)
    }
}

fn typed_by(raw: &RawWinitWindowEvent) -> Option<(KeyCode, char)> {
    let WindowEvent::KeyboardInput { event, .. } = &raw.event else { return None };
    let typed = event.key_without_modifiers().to_text()?.parse().ok()?;
    Some((convert_physical_key_code(event.physical_key), typed))
}

/// The character for each scancode. Under Wayland this asks XWayland.
#[cfg(target_os = "linux")]
fn ask_system() -> Option<Vec<Option<char>>> {
    use x11rb::protocol::{
        xkb::{self, ConnectionExt as _},
        xproto::ConnectionExt as _,
    };
    use xkeysym::Keysym;

    const FIRST_KEYCODE: u8 = 8;
    let (server, _) = x11rb::connect(None).ok()?;
    server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let group = server.xkb_get_state(xkb::ID::USE_CORE_KBD.into()).ok()?.reply().ok()?.group;
    let mapping = server.get_keyboard_mapping(FIRST_KEYCODE, SCANCODES).ok()?.reply().ok()?;
    // Each key lists its plain and shifted symbols for the first two layouts only.
    let column = Some(2 * usize::from(u8::from(group))).filter(|&column| column <= 2)?;
    let typed = |keysyms: &[u32]| match Keysym::new(*keysyms.get(column)?) {
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_grave => Some('`'),
        Keysym::dead_tilde => Some('~'),
        keysym => keysym.key_char(),
    };
    Some(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into()).map(typed).collect())
}

#[cfg(windows)]
fn ask_system() -> Option<Vec<Option<char>>> {
    let name = |scancode: u8| key_names::physical_key_name(PhysicalKey::from_scancode(scancode.into()));
    Some((0..SCANCODES).map(|scancode| name(scancode).parse().ok()).collect())
}

/// On macOS this would need `unsafe` calls.
#[cfg(not(any(target_os = "linux", windows)))]
fn ask_system() -> Option<Vec<Option<char>>> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_named_by_its_sign_and_a_digit_stays_a_digit() {
        use KeyCode::*;
        let mut layout = Layout::default();
        let names = |layout: &Layout| {
            [KeyZ, KeyM, Minus, Equal, Digit1, ArrowUp, Numpad5].map(|key| layout.name(key))
        };
        assert_eq!(names(&layout), ["Z", "M", "-", "+", "1", "Up", "Num 5"]);
        for (key, typed) in
            [(KeyZ, 'y'), (KeyM, ','), (Minus, 'ß'), (Equal, '='), (Digit1, '&'), (Slash, '-')]
        {
            layout.learn(key, typed);
        }
        assert_eq!(names(&layout), ["Y", "Comma", "ß", "+", "1", "Up", "Num 5"]);
        assert_eq!([Minus, Equal].map(|key| layout.moved_to(key)), [Some(Slash), None]);
    }
}
