//! What runs as root on the card image, and what it tells the game.

pub mod status;
pub mod tally;
