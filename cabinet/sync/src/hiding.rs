//! Telling the server which of this cabinet's runs and names to hide.

use naqbu_store::Hidings;
use naqbu_text::log;
use naqbu_wire::{self as wire, Hiding, HidingAck, Receipts, routes};

use crate::error::CallError;
use crate::server::Server;

pub(crate) fn tell(
    Hidings { runs, names }: &Hidings,
    server: &Server,
) -> Result<Receipts, CallError> {
    let runs = |is_hidden| {
        runs.iter().filter(|(_, it)| *it == is_hidden).map(|(run, _)| wire::RunId(run.0)).collect()
    };
    let names = |is_hidden| {
        let names = names.iter().filter(|(_, it)| *it == is_hidden);
        names.filter_map(|(name, _)| name.parse().ok()).collect()
    };
    let hiding = Hiding {
        hide_runs: runs(true),
        show_runs: runs(false),
        hide_names: names(true),
        show_names: names(false),
    };
    let HidingAck { refused_names, receipts, .. } = server.post(routes::HIDING, &hiding)?;
    for name in refused_names {
        log(format_args!("the server has no room to hide the name {name}"));
    }
    Ok(receipts)
}
