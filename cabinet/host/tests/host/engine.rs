use std::panic::{AssertUnwindSafe, catch_unwind};

use naqbu_host::{Engine, Storage};
use naqbu_machine::Setup;

use crate::test_store::TestStore;

#[test]
fn a_panic_in_a_frame_marks_the_crash_file() {
    let TestStore { inner: store, folder: _folder } = TestStore::new();
    let crash_file = store.crash_file().unwrap();
    let length = crash_file.metadata().unwrap().len();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let _engine = Engine::start(Setup::default(), Storage::Immediate(store));
        panic!("a frame has crashed");
    }));
    assert!(outcome.is_err() && crash_file.metadata().unwrap().len() > length);
}
