//! The store, through its public interface.

mod backups;
mod boards;
mod books;
mod damage;
#[cfg(target_os = "linux")]
mod disks;
mod houses;
#[cfg(unix)]
mod log;
mod restores;
mod saves;
mod test_store;
