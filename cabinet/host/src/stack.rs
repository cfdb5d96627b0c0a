//! Room for the firmware, which has no heap and so passes whole games on the stack.

use std::process::ExitCode;
use std::{panic, thread};

use naqbu_store::STACK_SIZE;
use naqbu_text::log;

/// Runs a program on a thread of its own. The first thread's stack is whatever the system gives,
/// which on Windows is 1 MiB.
pub fn on_large_stack(program: fn() -> ExitCode) -> ExitCode {
    match thread::Builder::new().name("naqbu".into()).stack_size(STACK_SIZE).spawn(program) {
        Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(error) => {
            log(format_args!("cannot start a thread: {error}"));
            ExitCode::FAILURE
        }
    }
}
