//! Gathers the writes that arrive together into one transaction, so that they share a disk flush.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};

const WAITING_REQUESTS: usize = 256;
const ITEMS_IN_A_TRANSACTION: usize = 1000;

/// Why nothing was saved.
pub(crate) enum WriteError {
    /// Too many are waiting.
    Busy,
    Database(Arc<sqlx::Error>),
}

struct WriteJob<Item, Answer> {
    items: Vec<Item>,
    reply: oneshot::Sender<Result<Vec<Answer>, WriteError>>,
}

/// A handle to the task that writes. The task ends when this is dropped.
pub(crate) struct WriteBatcher<Item, Answer>(mpsc::Sender<WriteJob<Item, Answer>>);

impl<Item: Send + 'static, Answer: Send + 'static> WriteBatcher<Item, Answer> {
    /// `save` gives an answer for each item, in order.
    pub(crate) fn start<Saving>(save: impl Fn(Vec<Item>) -> Saving + Send + 'static) -> Self
    where
        Saving: Future<Output = sqlx::Result<Vec<Answer>>> + Send,
    {
        let (sender, mut jobs) = mpsc::channel::<WriteJob<Item, Answer>>(WAITING_REQUESTS);
        tokio::spawn(async move {
            while let Some(first) = jobs.recv().await {
                let (mut items, mut replies) = (Vec::new(), Vec::new());
                let mut next = Some(first);
                while let Some(job) = next {
                    // A request that has been refused for taking too long will be sent again.
                    if !job.reply.is_closed() {
                        replies.push((job.reply, job.items.len()));
                        items.extend(job.items);
                    }
                    let has_room = items.len() < ITEMS_IN_A_TRANSACTION;
                    next = if has_room { jobs.try_recv().ok() } else { None };
                }
                if items.is_empty() {
                    continue;
                }
                let mut saved = save(items).await.map(Vec::into_iter).map_err(Arc::new);
                for (reply, count) in replies {
                    let share = saved.as_mut().map(|answers| answers.take(count).collect());
                    // A client that has gone will post again, and hear "duplicate".
                    let _ = reply.send(share.map_err(|error| WriteError::Database(error.clone())));
                }
            }
        });
        Self(sender)
    }

    /// Returns once the items are on disk.
    pub(crate) async fn save(&self, items: Vec<Item>) -> Result<Vec<Answer>, WriteError> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let (reply, answers) = oneshot::channel();
        self.0.try_send(WriteJob { items, reply }).map_err(|_| WriteError::Busy)?;
        answers.await.unwrap_or(Err(WriteError::Database(sqlx::Error::WorkerCrashed.into())))
    }
}
