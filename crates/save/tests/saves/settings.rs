//! Settings survive editors, and a damaged file is never lost.

use burgage_save::{load_settings, store_settings};
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    scale: f32,
    mods: Vec<String>,
}

fn chosen() -> Settings {
    Settings { scale: 1.5, mods: vec!["Cidré".to_owned()] }
}

#[test]
fn settings_begin_as_the_defaults_and_come_back_from_any_editor() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("new folder/settings.ron");
    assert_eq!(load_settings(&path), (Settings::default(), None));
    store_settings(&path, &chosen()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in
        [text.into(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
    {
        fs::write(&path, bytes).unwrap();
        assert_eq!(load_settings(&path), (chosen(), None));
    }
}

#[test]
fn each_damaged_file_is_set_aside_under_a_name_of_its_own() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.ron");
    let kept = |number| home.path().join(format!("settings.damaged-{number}.ron"));
    let damaged: [(&[u8], _); 4] = [
        (b"(\nscale: large)", "line 2"),
        (b"", "empty"),
        (b"(\n\nmods: [\"Cidr\xe9\"])", "line 3"),
        (&[b' '; 1_000_001], "too large"),
    ];
    for (number, (bytes, cause)) in (1..).zip(damaged) {
        fs::write(&path, bytes).unwrap();
        let (settings, notice) = load_settings::<Settings>(&path);
        let notice = notice.unwrap();
        assert_eq!(settings, Settings::default());
        assert!(notice.contains(cause) && notice.contains(kept(number).to_str().unwrap()), "{notice}");
        store_settings(&path, &chosen()).unwrap();
    }
    assert!((1..).zip(damaged).all(|(number, (bytes, _))| fs::read(kept(number)).unwrap() == bytes));
}

#[test]
fn a_file_damaged_while_the_game_runs_is_set_aside_too() {
    let home = mod_of(&[("settings.ron", "(scale: ")]);
    store_settings(&home.path().join("settings.ron"), &chosen()).unwrap();
    assert_eq!(fs::read_to_string(home.path().join("settings.damaged-1.ron")).unwrap(), "(scale: ");
    assert_eq!(load_settings(&home.path().join("settings.ron")), (chosen(), None));
}
