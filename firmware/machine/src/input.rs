//! What a shell tells the machine about the controls.

use naqbu_records::{Contact, DeviceId, Switch};
use naqbu_ui::input::Key;

/// One thing that happened at the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A switch closed.
    Press(Switch),
    /// A switch opened.
    Release(Switch),
    /// A key was typed.
    Key(Key),
    /// The keyboard repeated a held key. It obeys the disturbance rule, as a held stick does.
    KeyRepeat(Key),
    /// News of a device, whatever it is wired as. Only the service menu heeds it.
    Signal(Signal),
    /// A finger or the mouse. A host passes it to [`Machine::point`](crate::Machine::point).
    Point(Pointing),
}

/// What a device has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// It has come, or been given another use.
    Plugged(DeviceId, Familiarity),
    /// It has gone, or lost its old use.
    Unplugged(DeviceId),
    /// A button went down, or an axis reached one end. No stroke here is a trigger's.
    Closed(Contact),
    /// That is over.
    Opened(Contact),
    /// A switch was closed when its device came, and is ignored.
    Jammed(Switch),
    /// That is over.
    Freed(Switch),
}

/// How well the host knows a device's wiring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Familiarity {
    /// By its make, or from the wizard.
    Known,
    /// It works as most of its kind are wired.
    Guessed,
    /// Not well enough to play.
    Unknown,
}

/// A place on the screen, in its own pixels, whichever way the picture is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pixel {
    /// From the left.
    pub x: u16,
    /// From the top.
    pub y: u16,
}

/// Tells apart the fingers that are down together. The mouse's button is one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finger(pub u8);

impl Finger {
    /// The mouse.
    pub const MOUSE: Self = Self(u8::MAX);
}

/// One thing that a finger or the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointing {
    /// It came down.
    Down(Finger, Pixel),
    /// It moved. The mouse also moves while it is up.
    Move(Finger, Pixel),
    /// It lifted.
    Up(Finger),
    /// Its device has lost track of it, so it makes no tap.
    Lost(Finger),
    /// The wheel turned one notch; away from the player is in.
    Wheel(crate::input::Zooming, Pixel),
}

/// How many directions the stick can point in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gate {
    /// No diagonals: left and right turn the wheel.
    FourWay,
    /// Diagonals too.
    #[default]
    EightWay,
}

/// Which way a wheel or a pinch went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zooming {
    /// Larger letters.
    In,
    /// Smaller.
    Out,
}
