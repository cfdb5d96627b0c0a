//! One row of a table of scenes.

use naqbu_machine::stage::Stage;

pub(crate) struct Staging {
    pub name: &'static str,
    /// Done beforehand, and left to settle.
    pub set_up: fn(&mut Stage),
    /// Done as the scene begins.
    pub cue: fn(&mut Stage),
}

pub(crate) const fn still(name: &'static str, set_up: fn(&mut Stage)) -> Staging {
    Staging { name, set_up, cue: |_| {} }
}

pub(crate) const fn moving(
    name: &'static str,
    set_up: fn(&mut Stage),
    cue: fn(&mut Stage),
) -> Staging {
    Staging { name, set_up, cue }
}
