//! What a line of a script becomes.

use std::path::PathBuf;

use naqbu_machine::Input;
use naqbu_records::Millis;

#[derive(Debug, PartialEq)]
pub enum ScriptStep {
    Input(Input),
    Wait(Millis),
    Text,
    Shot(PathBuf),
    Status,
}
