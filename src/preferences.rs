//! The player's settings, which are stored whenever they change.

use std::collections::{BTreeMap, BTreeSet};

use burgage_save::Folders;
use serde::{Deserialize, Serialize};

use crate::{
    alerts::Alerts,
    controls::{Binding, Control},
    keyboard_layout::{Layout, LayoutWatcher},
    notice::Notice,
    prelude::*,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(First, follow_layout)
        .add_systems(Last, store_preferences.run_if(resource_changed::<Preferences>));
}

/// Where this user's saves, mods and settings live.
#[derive(Resource, Deref)]
pub(crate) struct UserFolders(pub(crate) Folders);

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) fullscreen: bool,
    pub(crate) window_size: (u32, u32),
    pub(crate) ui_scale: f32,
    /// Only the keys that the player changed, so that new defaults still arrive.
    pub(crate) keys: BTreeMap<Control, Vec<Binding>>,
    /// The mods that are switched on, by name.
    pub(crate) mods: BTreeSet<String>,
    /// Stored because on some operating systems it can only be learnt from key presses.
    pub(crate) layout: Layout,
    pub(crate) alerts: Alerts,
    pub(crate) volumes: burgage_sound::Volumes,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            fullscreen: false,
            window_size: (1280, 720),
            ui_scale: 1.0,
            keys: default(),
            mods: default(),
            layout: default(),
            alerts: default(),
            volumes: default(),
        }
    }
}

impl Preferences {
    pub(crate) const UI_SCALES: [f32; 7] = [0.75, 0.9, 1.0, 1.25, 1.5, 2.0, 3.0];

    /// Clamps values that were edited by hand.
    pub(crate) fn within_limits(mut self) -> Self {
        let [smallest, .., largest] = Self::UI_SCALES;
        self.ui_scale = if self.ui_scale.is_nan() { 1.0 } else { self.ui_scale.clamp(smallest, largest) };
        self.window_size = (self.window_size.0.clamp(640, 7680), self.window_size.1.clamp(400, 4320));
        self
    }

    pub(crate) fn bindings(&self, control: Control) -> Vec<Binding> {
        self.keys.get(&control).cloned().unwrap_or_else(|| self.default_bindings(control))
    }

    /// The zoom keys follow the + and - characters, wherever the layout has them.
    fn default_bindings(&self, control: Control) -> Vec<Binding> {
        let mut bindings = control.default_bindings();
        if matches!(control, Control::ZoomIn | Control::ZoomOut)
            && let Some(moved) = self.layout.moved_to(bindings[0].key).map(Binding::from)
            && !Control::all()
                .flat_map(Control::default_bindings)
                .chain(self.keys.values().flatten().copied())
                .any(|it| it == moved)
        {
            bindings[0] = moved;
        }
        bindings
    }

    /// Makes `binding` the first key of `control`, and removes it from every other control.
    pub(crate) fn rebind(&mut self, control: Control, binding: Binding) {
        for other in Control::all() {
            let mut bindings = self.bindings(other);
            if other == control && !bindings.is_empty() && !bindings.contains(&binding) {
                bindings.remove(0);
            }
            bindings.retain(|&held| held != binding);
            if other == control {
                bindings.insert(0, binding);
            }
            if bindings != self.bindings(other) {
                self.keys.insert(other, bindings);
            }
        }
    }

    /// A tooltip that ends with the control's key.
    pub(crate) fn hint(&self, text: &str, control: Control) -> String {
        format!("{text} ({})", self.key_name(control))
    }

    /// What a control does, and its key.
    pub(crate) fn describe(&self, control: Control) -> String {
        self.hint(control.description(), control)
    }

    pub(crate) fn key_name(&self, control: Control) -> String {
        self.bindings(control).first().map_or("no key".to_owned(), |&binding| self.name_of(binding))
    }

    pub(crate) fn name_of(&self, Binding { key, alt }: Binding) -> String {
        format!("{}{}", if alt { "Alt+" } else { "" }, self.layout.name(key))
    }
}

fn follow_layout(mut watcher: LayoutWatcher, mut preferences: ResMut<Preferences>) {
    if let Some(layout) = watcher.change_to(&preferences.layout) {
        preferences.layout = layout;
    }
}

fn store_preferences(
    preferences: Res<Preferences>,
    folders: Res<UserFolders>,
    mut stored: Local<Option<Preferences>>,
    mut notices: MessageWriter<Notice>,
) {
    if stored.replace(preferences.clone()).is_some_and(|earlier| earlier != *preferences)
        && let Err(cause) = burgage_save::store_settings(&folders.settings, &*preferences)
    {
        notices.write(Notice::Error(format!("The settings were not stored: {cause}")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebound_key_serves_only_its_new_control() {
        let mut preferences = Preferences::default();
        let key = preferences.bindings(Control::Pause)[0];
        preferences.rebind(Control::North, key);
        let holders: Vec<_> =
            Control::all().filter(|&control| preferences.bindings(control).contains(&key)).collect();
        assert_eq!(holders, [Control::North]);
        assert!(preferences.bindings(Control::North).contains(&KeyCode::ArrowUp.into()), "other keys stay");
    }

    #[test]
    fn the_released_settings_open_whole() {
        // A file that cannot be read is renamed, so this works on a copy.
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.ron");
        std::fs::write(&path, include_str!("../tests/fixtures/settings-v2.ron")).unwrap();
        let (stored, damage) = burgage_save::load_settings::<Preferences>(&path);
        assert_eq!(damage, None);
        assert_eq!((stored.fullscreen, stored.window_size, stored.ui_scale), (true, (1024, 600), 1.25));
        assert_eq!(stored.mods, BTreeSet::from(["Cider".to_owned()]));
        let keys = [Control::North, Control::West, Control::Pack].map(|control| stored.key_name(control));
        assert_eq!(keys, ["I", "Alt+K", "no key"]);
    }

    #[test]
    fn no_two_controls_share_a_default_key() {
        let keys: Vec<_> = Control::all().flat_map(Control::default_bindings).collect();
        assert!(keys.iter().enumerate().all(|(index, key)| !keys[..index].contains(key)));
    }
}
