//! Runs a mixer on the audio device.

use std::{
    path::Path,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender, SyncSender},
    },
    thread,
    time::{Duration, SystemTime},
};

use burgage_grid::Seed;
use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use crate::{Cue, Mixer, Mood, Placement, Sounds, Surroundings, Volumes};

/// Any more cues than this between two periods are dropped.
const MOST_WAITING_CUES: usize = 64;
/// PulseAudio buffers only one period, so a longer wait for the processor is a gap. Shorter ones answer a click sooner.
const PERIOD_MILLISECONDS: u32 = 50;
const FADING_OUT: Duration = Duration::from_millis(300);

/// No call waits for the device, and with no device every call does nothing. Dropping it fades the sound out.
pub struct Speaker {
    shared: Arc<Shared>,
    cues: SyncSender<(Cue, Placement)>,
    /// Nothing is sent. The device's thread ends when this is dropped.
    _open: Sender<()>,
}

// The window keeps it as a resource.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Speaker>();
};

struct Shared {
    /// Kept apart from the cues, because only the latest matter and they must never be dropped.
    wishes: Mutex<Wishes>,
    is_playing: AtomicBool,
}

#[derive(Clone, Copy)]
struct Wishes {
    volumes: Volumes,
    surroundings: Option<Surroundings>,
    mood: Option<Mood>,
}

impl Speaker {
    /// Returns at once. Another thread opens the device and makes the sounds, and then they are heard.
    pub fn open(sounds: Sounds, volumes: Volumes) -> Self {
        Self::open_on(backends(), sounds, volumes)
    }

    fn open_on(backends: Vec<Backend>, sounds: Sounds, volumes: Volumes) -> Self {
        let wishes = Mutex::new(Wishes { volumes, surroundings: None, mood: None });
        let shared = Arc::new(Shared { wishes, is_playing: AtomicBool::new(false) });
        let ((cues, waiting), (open, closed)) = (mpsc::sync_channel(MOST_WAITING_CUES), mpsc::channel());
        let speaker = Self { shared: shared.clone(), cues, _open: open };
        // Any failure leaves the game silent, which is all that could be done about it.
        let run = move || _ = run(backends, sounds, &shared, waiting, &closed);
        _ = thread::Builder::new().name("sound".to_owned()).spawn(run);
        speaker
    }

    /// Whether a device has been found, and has begun to take samples.
    pub fn is_playing(&self) -> bool {
        self.shared.is_playing.load(Ordering::Relaxed)
    }

    pub fn play(&self, cue: Cue, placement: Placement) {
        if self.is_playing() {
            _ = self.cues.try_send((cue, placement));
        }
    }

    pub fn set_volumes(&self, volumes: Volumes) {
        self.shared.wish(|wishes| wishes.volumes = volumes);
    }

    /// `None` fades the ambience out.
    pub fn set_surroundings(&self, surroundings: Option<Surroundings>) {
        self.shared.wish(|wishes| wishes.surroundings = surroundings);
    }

    /// `None` fades the music out.
    pub fn set_mood(&self, mood: Option<Mood>) {
        self.shared.wish(|wishes| wishes.mood = mood);
    }
}

impl Shared {
    fn wish(&self, change: impl FnOnce(&mut Wishes)) {
        change(&mut self.wishes.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

/// Leaves out miniaudio's null device, which would mix for nobody.
fn backends() -> Vec<Backend> {
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::Sndio, Backend::PulseAudio];
    // With no card, ALSA's library fills the terminal with complaints.
    let is_playback = |name: &str| name.starts_with("pcm") && name.ends_with('p');
    let mut devices = Path::new("/dev/snd").read_dir().into_iter().flatten().flatten();
    if devices.any(|device| is_playback(&device.file_name().to_string_lossy())) {
        backends.push(Backend::Alsa);
    }
    backends
}

fn run(
    backends: Vec<Backend>,
    sounds: Sounds,
    shared: &Arc<Shared>,
    cues: Receiver<(Cue, Placement)>,
    closed: &Receiver<()>,
) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let (mut mixer, state) =
        (Mixer::new(sounds.clone(), Seed::default().with(now.as_secs())), shared.clone());
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, samples| {
            // The device cannot wait for the lock, and will come back in a moment.
            if let Ok(Wishes { volumes, surroundings, mood }) = state.wishes.try_lock().map(|it| *it) {
                mixer.set_volumes(volumes);
                mixer.set_surroundings(surroundings);
                mixer.set_mood(mood);
            }
            cues.try_iter().for_each(|(cue, placement)| mixer.play(cue, placement));
            mixer.fill(samples.as_chunks_mut().0);
            state.is_playing.store(true, Ordering::Relaxed);
        })?;
    sounds.prepare();
    device.device_start()?;

    _ = closed.recv();
    shared.wish(|wishes| wishes.volumes.is_muted = true);
    thread::sleep(FADING_OUT);
    Ok(())
}

#[cfg(test)]
mod tests {
    use burgage_content::Content;

    use super::*;

    fn open_on(backend: Backend) -> Speaker {
        let sounds = Sounds::load(&Content::built_in()).unwrap();
        Speaker::open_on(vec![backend], sounds, Volumes::default())
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        let has_happened = (0..6000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            is_so()
        });
        assert!(has_happened);
    }

    #[test]
    fn a_device_takes_cues_until_the_speaker_is_dropped() {
        let speaker = open_on(Backend::Null);
        wait_until(|| speaker.is_playing());
        for _ in 0..2 * MOST_WAITING_CUES {
            wait_until(|| speaker.cues.try_send((Cue::Click, Placement::HERE)).is_ok());
        }
        let shared = Arc::downgrade(&speaker.shared);
        drop(speaker);
        wait_until(|| shared.strong_count() == 0);
    }

    #[test]
    fn with_no_device_the_thread_ends_and_calls_do_nothing() {
        // Only browsers have this one.
        let speaker = open_on(Backend::WebAudio);
        wait_until(|| Arc::strong_count(&speaker.shared) == 1);
        speaker.play(Cue::Click, Placement::HERE);
        speaker.set_mood(Some(Mood::default()));
        assert!(!speaker.is_playing());
    }
}
