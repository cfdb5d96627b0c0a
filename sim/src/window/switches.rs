//! One control panel from the keyboard and the gamepads.

use naqbu_machine::Input;
use naqbu_records::Switch;
use strum::EnumCount;

/// Where an input came from.
#[derive(Clone, Copy)]
pub enum InputSource {
    Window,
    Gamepads,
}

/// Which sources hold each switch. It is closed while either does.
#[derive(Default)]
pub struct Switches([[bool; 2]; Switch::COUNT]);

impl Switches {
    /// Takes note of an input, and says whether the machine should hear of it.
    pub fn should_forward(&mut self, source: InputSource, input: Input) -> bool {
        let (Input::Press(switch) | Input::Release(switch)) = input else { return true };
        let holders = &mut self.0[switch as usize];
        let was_closed = holders.contains(&true);
        holders[source as usize] = input == Input::Press(switch);
        holders.contains(&true) != was_closed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_switch_opens_with_the_last_source_that_holds_it() {
        let (press, release) = (Input::Press(Switch::A), Input::Release(Switch::A));
        let mut switches = Switches::default();
        let inputs = [
            (InputSource::Gamepads, release, false),
            (InputSource::Gamepads, press, true),
            (InputSource::Window, press, false),
            (InputSource::Gamepads, release, false),
            (InputSource::Window, release, true),
        ];
        for (source, input, should_forward) in inputs {
            assert_eq!(switches.should_forward(source, input), should_forward);
        }
    }
}
