//! A background thread that sends progress reports and can be cancelled.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Arc, Mutex, Weak},
    thread::{self, JoinHandle},
};

type Inbox<T> = Mutex<VecDeque<T>>;

/// Runs one job at a time.
pub(super) struct Worker<T> {
    inbox: Arc<Inbox<T>>,
    thread: Option<JoinHandle<()>>,
}

/// The thread's end of the channel. Each method returns `Break` once the job is cancelled.
pub(super) struct Reporter<T>(Weak<Inbox<T>>);

impl<T> Default for Worker<T> {
    fn default() -> Self {
        Self { inbox: Arc::default(), thread: None }
    }
}

impl<T: Send + 'static> Worker<T> {
    pub(super) fn start(&mut self, work: impl FnOnce(&Reporter<T>) -> ControlFlow<()> + Send + 'static) {
        self.cancel();
        let reporter = Reporter(Arc::downgrade(&self.inbox));
        self.thread = Some(thread::spawn(move || _ = work(&reporter)));
    }

    /// Drops the unread reports. The thread stops at its next report.
    pub(super) fn cancel(&mut self) {
        self.inbox = Arc::default();
    }

    /// Whether the thread is alive, cancelled or not.
    pub(super) fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    pub(super) fn has_more(&self) -> bool {
        self.is_running() || self.inbox.lock().is_ok_and(|inbox| !inbox.is_empty())
    }

    pub(super) fn next(&self) -> Option<T> {
        self.inbox.lock().ok()?.pop_front()
    }
}

impl<T> Reporter<T> {
    pub(super) fn check(&self) -> ControlFlow<()> {
        if self.0.strong_count() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub(super) fn send(&self, report: T) -> ControlFlow<()> {
        self.send_replacing(report, |_| false)
    }

    /// Sends a report, and drops the unread ones that match `is_outdated`.
    pub(super) fn send_replacing(&self, report: T, is_outdated: impl Fn(&T) -> bool) -> ControlFlow<()> {
        if let Some(inbox) = self.0.upgrade()
            && let Ok(mut inbox) = inbox.lock()
        {
            inbox.retain(|unread| !is_outdated(unread));
            inbox.push_back(report);
        }
        self.check()
    }
}
