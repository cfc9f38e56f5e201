//! The controls that keys are bound to, and which of them are pressed in this frame.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

pub(crate) const ALT_KEYS: [KeyCode; 2] = [KeyCode::AltLeft, KeyCode::AltRight];

/// Declares each control once, with its description and its default keys.
macro_rules! controls {
    ($($control:ident $text:literal [$($key:expr),*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) enum Control {
            $($control,)*
        }

        impl Control {
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                [$(Self::$control,)*].into_iter()
            }

            pub(crate) fn description(self) -> &'static str {
                match self {
                    $(Self::$control => $text,)*
                }
            }

            pub(crate) fn default_bindings(self) -> Vec<Binding> {
                use KeyCode::*;
                match self {
                    $(Self::$control => vec![$($key.into()),*],)*
                }
            }
        }
    };
}

controls! {
    North "Walk or pan north" [KeyW, ArrowUp, Numpad8],
    West "Walk or pan west" [KeyA, ArrowLeft, Numpad4],
    South "Walk or pan south" [KeyS, ArrowDown, Numpad2],
    East "Walk or pan east" [KeyD, ArrowRight, Numpad6],
    NorthWest "Walk or pan north-west" [Numpad7],
    NorthEast "Walk or pan north-east" [Numpad9],
    SouthWest "Walk or pan south-west" [Numpad1],
    SouthEast "Walk or pan south-east" [Numpad3],
    Wait "Wait a moment" [KeyX, Numpad5],
    Use "Do the marked thing: open, climb, buy, pick" [KeyE],
    NextUse "Mark the next thing to do" [KeyV],
    Take "Take what is within reach" [KeyG],
    Sneak "Sneak: silent, at half speed" [KeyZ],
    Peek "Peek through a keyhole or round a corner" [KeyQ],
    Throw "Throw something, to draw a guard away" [KeyT],
    Pack "Look in your pack" [KeyI],
    Trade "Trade at the market" [KeyB],
    Plan "Plan a job with your crew" [KeyN],
    Owl "Signal: hoot like an owl" [Digit8],
    Cat "Signal: mew like a cat" [Digit9],
    Scatter "Signal: call the plan off" [Digit0],
    ZoomIn "Zoom in" [Equal, NumpadAdd],
    ZoomOut "Zoom out" [Minus, NumpadSubtract],
    FloorUp "Look at the floor above" [PageUp],
    FloorDown "Look at the floor below" [PageDown],
    Browse "Browse everything in a town" [KeyU],
    WholeWorld "See the whole world" [KeyM],
    SwitchView "Switch between your character and the watcher's view" [F2],
    Follow "Go to your character, or follow the selection" [KeyF, Home],
    Pause "Pause or resume" [Space],
    StepTurn "Pass one day" [Period],
    WalkingPace "Speed: walking pace" [Digit1],
    HoursPace "Speed: two hours a second, with day and night" [Digit2],
    DaysPace "Speed: two days a second" [Digit3],
    MonthPace "Speed: a month a second" [Digit4],
    FlatOut "Speed: flat out" [Digit5],
    Cities "Compare all cities in a table" [KeyC],
    Chronicle "Read what has happened" [KeyH],
    Book "Open the history book" [KeyK],
    Realms "Compare all realms in a table" [KeyL],
    Timeline "Replay the world's history" [KeyY],
    Journal "Open the journal and the dictionary" [KeyJ],
    Plots "Draw graphs of cities over the years" [KeyP],
    Powers "Use the watcher's powers" [F4],
    NextOverlay "Next overlay" [KeyO],
    LiftRoofs "Lift or lower all roofs" [KeyR],
    Quicksave "Quicksave" [F5],
    Quickload "Quickload" [F9],
    Help "List the keys" [F1],
    Meters "Show frame and turn times" [F3],
    Fullscreen "Switch fullscreen" [F11, Binding { key: Enter, alt: true }],
}

impl Control {
    const MOVES: [(Self, Dir); 8] = [
        (Self::North, Dir::North),
        (Self::NorthEast, Dir::NorthEast),
        (Self::East, Dir::East),
        (Self::SouthEast, Dir::SouthEast),
        (Self::South, Dir::South),
        (Self::SouthWest, Dir::SouthWest),
        (Self::West, Dir::West),
        (Self::NorthWest, Dir::NorthWest),
    ];

    /// Whether it is one of the character's actions.
    pub(crate) fn moves_character(self) -> bool {
        use Control::*;
        matches!(self, Wait | Use | NextUse | Take | Sneak | Peek | Throw)
            || Self::MOVES.iter().any(|&(control, _)| control == self)
    }

    /// Whether it does nothing for a watcher.
    pub(crate) fn needs_character(self) -> bool {
        use Control::*;
        matches!(
            self,
            Wait | Use
                | NextUse
                | Take
                | Sneak
                | Peek
                | Throw
                | Pack
                | Trade
                | Plan
                | Owl
                | Cat
                | Scatter
                | Journal
        )
    }

    /// Whether it shows or does what a character could not.
    pub(crate) fn is_for_watching(self) -> bool {
        use Control::*;
        matches!(
            self,
            Cities
                | Realms
                | Chronicle
                | Timeline
                | Powers
                | Plots
                | NextOverlay
                | LiftRoofs
                | Browse
                | DaysPace
                | MonthPace
                | FlatOut
        )
    }

    pub(crate) fn works_over_panels(self) -> bool {
        matches!(self, Self::Help | Self::Fullscreen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Binding {
    pub(crate) key: KeyCode,
    #[serde(default)]
    pub(crate) alt: bool,
}

impl From<KeyCode> for Binding {
    fn from(key: KeyCode) -> Self {
        Self { key, alt: false }
    }
}

/// The controls that are held or pressed in this frame.
#[derive(Resource, Default)]
pub(crate) struct Controls {
    pub(crate) held: Vec<Control>,
    pub(crate) pressed: Vec<Control>,
}

impl Controls {
    pub(crate) fn just_pressed(&self, control: Control) -> bool {
        self.pressed.contains(&control)
    }

    pub(crate) fn is_held(&self, control: Control) -> bool {
        self.held.contains(&control)
    }

    /// Drops the matching controls for this frame. Returns whether one of them was just pressed.
    pub(crate) fn withhold(&mut self, is_withheld: impl Fn(Control) -> bool) -> bool {
        self.held.retain(|&control| !is_withheld(control));
        self.pressed.extract_if(.., |control| is_withheld(*control)).count() > 0
    }

    /// The combined direction of the held movement keys.
    pub(crate) fn heading(&self) -> Option<Dir> {
        let offsets = Control::MOVES.iter().filter(|(control, _)| self.held.contains(control));
        let (dx, dy) = offsets.map(|(_, dir)| dir.offset()).fold((0, 0), |(x, y), (dx, dy)| (x + dx, y + dy));
        Dir::towards(dx, dy)
    }
}

/// Fills [`Controls`], in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadKeys;

/// A run condition for the frame in which a control's key goes down.
pub(crate) fn on_press(control: Control) -> impl Fn(Res<Controls>) -> bool + Clone {
    move |controls| controls.just_pressed(control)
}
