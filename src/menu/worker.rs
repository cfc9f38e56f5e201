//! A thread that reports as it goes, and stops when nobody is listening.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Arc, Mutex, Weak},
    thread::{self, JoinHandle},
};

type Inbox<T> = Mutex<VecDeque<T>>;

/// One piece of work at a time.
pub(super) struct Worker<T> {
    inbox: Arc<Inbox<T>>,
    thread: Option<JoinHandle<()>>,
}

/// The worker's end. Each call says whether to go on.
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

    /// Drops what has not been read. The thread stops at its next report.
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
        self.send_over(report, |_| false)
    }

    /// Sends a report in place of any unread ones that it outdates.
    pub(super) fn send_over(&self, report: T, is_outdated: impl Fn(&T) -> bool) -> ControlFlow<()> {
        if let Some(inbox) = self.0.upgrade()
            && let Ok(mut inbox) = inbox.lock()
        {
            inbox.retain(|unread| !is_outdated(unread));
            inbox.push_back(report);
        }
        self.check()
    }
}
