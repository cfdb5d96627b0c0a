//! The machine, the store and the renderer together, played through the panel.

mod allocation;
mod attract;
mod continuing;
mod determinism;
mod durability;
mod endings;
mod pictures;
mod venue;
mod views;
