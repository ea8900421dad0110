use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

#[derive(Default)]
pub struct ReadWriteLock {
    readers: AtomicUsize,
    writing: AtomicBool,
    writer_waiting: AtomicBool,
}

impl ReadWriteLock {
    pub fn begin_read(&self) -> bool {
        if self.writing.load(SeqCst) || self.writer_waiting.load(SeqCst) {
            return false;
        }
        self.readers
            .fetch_update(SeqCst, SeqCst, |n| (n < 3).then_some(n + 1))
            .is_ok()
    }

    pub fn end_read(&self) -> Option<bool> {
        (self.readers.load(SeqCst) > 0).then(|| self.readers.fetch_sub(1, SeqCst) == 1)
    }

    pub fn ask_to_write(&self) -> bool {
        !self.writer_waiting.swap(true, SeqCst)
    }

    pub fn begin_write(&self) -> bool {
        self.readers.load(SeqCst) == 0
            && self.writer_waiting.load(SeqCst)
            && self
                .writing
                .compare_exchange(false, true, SeqCst, SeqCst)
                .is_ok()
            && self.writer_waiting.swap(false, SeqCst)
    }

    pub fn end_write(&self) -> bool {
        self.writing.swap(false, SeqCst)
    }
}
