//! Gathers the posts that arrive together into one transaction, so that they share a disk flush,
//! and are ranked by one reader, which leaves the others to the boards.

use std::sync::Arc;

use naqbu_wire::Outcome;
use tokio::sync::{mpsc, oneshot};

use crate::Clock;
use crate::store::{Arrival, Post, Store};

const WAITING_REQUESTS: usize = 256;
const RUNS_IN_A_TRANSACTION: usize = 1000;

/// Why runs were not saved.
pub(crate) enum WriteError {
    /// Too many are waiting.
    Busy,
    Database(Arc<sqlx::Error>),
}

struct WriteJob {
    posts: Vec<Post>,
    reply: oneshot::Sender<Result<Vec<Outcome>, WriteError>>,
}

/// A handle to the task that writes. The task ends when this is dropped.
pub(crate) struct WriteBatcher(mpsc::Sender<WriteJob>);

impl WriteBatcher {
    pub(crate) fn start(store: Store, clock: Clock) -> Self {
        let (sender, jobs) = mpsc::channel(WAITING_REQUESTS);
        tokio::spawn(write(jobs, store, clock));
        Self(sender)
    }

    /// Returns once the runs are on disk.
    pub(crate) async fn save_posts(&self, posts: Vec<Post>) -> Result<Vec<Outcome>, WriteError> {
        if posts.is_empty() {
            return Ok(Vec::new());
        }
        let (reply, outcomes) = oneshot::channel();
        self.0.try_send(WriteJob { posts, reply }).map_err(|_| WriteError::Busy)?;
        outcomes.await.unwrap_or(Err(WriteError::Database(sqlx::Error::WorkerCrashed.into())))
    }
}

async fn write(mut jobs: mpsc::Receiver<WriteJob>, store: Store, clock: Clock) {
    while let Some(first) = jobs.recv().await {
        let (mut posts, mut replies) = (Vec::new(), Vec::new());
        let mut next = Some(first);
        while let Some(job) = next {
            replies.push((job.reply, job.posts.len()));
            posts.extend(job.posts);
            next = if posts.len() < RUNS_IN_A_TRANSACTION { jobs.try_recv().ok() } else { None };
        }
        let outcomes =
            async { store.outcomes(&store.save_posts(posts, Arrival::at(clock())).await?).await };
        let mut saved = outcomes.await.map(Vec::into_iter).map_err(Arc::new);
        for (reply, count) in replies {
            let share = saved.as_mut().map(|outcomes| outcomes.take(count).collect());
            // A client that has gone will post again, and hear "duplicate".
            let _ = reply.send(share.map_err(|error| WriteError::Database(error.clone())));
        }
    }
}
