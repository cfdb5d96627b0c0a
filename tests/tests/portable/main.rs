//! What must come out the same on every processor. It is apart from `product` because the virtual
//! cabinet also builds it for ARM, and runs it under an emulator.

mod flood;
mod frames;
mod runs;
