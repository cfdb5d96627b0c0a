//! One row of a table of scenes.

use naqbu_machine::stage::Stage;

type Step = fn(&mut Stage);

pub(crate) struct Staging {
    pub name: &'static str,
    /// Done beforehand, and left to settle.
    pub set_up: Step,
    /// Done as the scene begins.
    pub cue: Step,
}

pub(crate) const fn still(name: &'static str, set_up: Step) -> Staging {
    Staging { name, set_up, cue: |_| {} }
}

pub(crate) const fn moving(name: &'static str, set_up: Step, cue: Step) -> Staging {
    Staging { name, set_up, cue }
}
