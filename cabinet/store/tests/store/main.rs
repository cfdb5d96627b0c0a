//! The store, through its public interface.

mod backups;
mod boards;
mod books;
mod collections;
mod daily_backups;
mod damage;
#[cfg(target_os = "linux")]
mod disks;
mod flood_boards;
mod flood_credits;
mod houses;
#[cfg(unix)]
mod log;
mod prices;
mod restores;
mod saves;
mod settings;
mod test_flood;
mod test_store;
mod trials;
