//! Why a stored record is refused.

use crate::Depth;

/// What is wrong with a stored record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Invalid {
    #[error("the random stream is damaged")]
    RandomStream,
    #[error("a depth is out of range")]
    Depth,
    #[error("the hero's {0} is out of range")]
    Hero(&'static str),
    #[error("the family's {0} is out of range")]
    Family(&'static str),
    #[error("an item could not exist")]
    Item,
    #[error("a floor's terrain is incomplete")]
    Terrain,
    #[error("{0} is somewhere it cannot be")]
    Position(&'static str),
    #[error("a monster could not exist")]
    Monster,
    #[error("the record of the current floor, {0}, is missing")]
    FloorMissing(Depth),
    #[error("the victory does not agree with the rest of the run")]
    Victory,
    #[error("there are two records of {0}")]
    FloorTwice(Depth),
}
