//! Gamepads and joystick encoders, which may come and go while the window is open.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(not(target_os = "linux"), test))]
mod panel;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::Gamepads;
#[cfg(not(target_os = "linux"))]
pub use portable::Gamepads;
