//! A store that is open, and the requests that it answers.

pub mod daily_backup;
pub mod flood;
pub mod handle;
pub mod inner;
pub mod requests;
pub mod restore;
pub mod service;
pub mod start;
pub mod stick;
pub mod stick_jobs;
pub mod store;
