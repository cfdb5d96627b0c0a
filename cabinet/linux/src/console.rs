//! The text console, which must not draw over the game and must come back afterwards.

use std::io;
use std::path::Path;

use framebuffer::{Framebuffer, KdMode};

/// The controlling terminal, as under the unit; then the visible console, for root over SSH.
const TERMINALS: [&str; 2] = ["/dev/tty", "/dev/tty0"];

/// A virtual terminal.
pub trait VirtualTerminal {
    fn set_mode(&self, mode: KdMode) -> io::Result<()>;
}

impl VirtualTerminal for &Path {
    fn set_mode(&self, mode: KdMode) -> io::Result<()> {
        Framebuffer::set_kd_mode_ex(self, mode)
            .map(drop)
            .map_err(|error| io::Error::other(format!("{}: {error}", self.display())))
    }
}

/// Holds a terminal in graphics mode, in which the kernel neither draws text nor switches
/// consoles. Dropping it, on return or in a panic, gives the terminal back.
pub struct Console<T: VirtualTerminal>(T);

impl<T: VirtualTerminal> Console<T> {
    /// Takes the first of these terminals that allows it.
    fn take_first(terminals: impl IntoIterator<Item = T>) -> io::Result<Self> {
        let mut refusals = Vec::new();
        for terminal in terminals {
            match terminal.set_mode(KdMode::Graphics) {
                Ok(()) => return Ok(Self(terminal)),
                Err(error) => refusals.push(error.to_string()),
            }
        }
        Err(io::Error::other(refusals.join("; ")))
    }
}

impl Console<&'static Path> {
    pub fn take() -> io::Result<Self> {
        Self::take_first(TERMINALS.map(Path::new))
    }
}

impl<T: VirtualTerminal> Drop for Console<T> {
    fn drop(&mut self) {
        // The same request has just worked, and on the way out there is nothing else to try.
        let _ = self.0.set_mode(KdMode::Text);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[derive(Default)]
    struct Fake {
        refuses: bool,
        graphics: AtomicBool,
    }

    impl VirtualTerminal for &Fake {
        fn set_mode(&self, mode: KdMode) -> io::Result<()> {
            if self.refuses {
                return Err(io::Error::other("not a console"));
            }
            self.graphics.store(matches!(mode, KdMode::Graphics), SeqCst);
            Ok(())
        }
    }

    #[test]
    fn takes_the_first_real_console_and_gives_it_back() {
        let (remote, real) = (Fake { refuses: true, ..Fake::default() }, Fake::default());
        let console = Console::take_first([&remote, &real]).unwrap();
        assert!(real.graphics.load(SeqCst));
        drop(console);
        assert!(!real.graphics.load(SeqCst));
    }

    #[test]
    fn a_panic_gives_it_back() {
        let terminal = Fake::default();
        let panic = catch_unwind(|| {
            let _console = Console::take_first([&terminal]).unwrap();
            std::panic::panic_any(terminal.graphics.load(SeqCst));
        });
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&true));
        assert!(!terminal.graphics.load(SeqCst));
    }

    #[test]
    fn says_why_there_is_none() {
        let remote = Fake { refuses: true, ..Fake::default() };
        let error = Console::take_first([&remote]).err().unwrap();
        assert_eq!(error.to_string(), "not a console");
    }
}
