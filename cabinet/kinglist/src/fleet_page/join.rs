//! Approving the code that a cabinet shows.

use maud::{Markup, html};
use naqbu_wire::Venue;

use super::{Action, FleetView};

pub(super) fn section(view: &FleetView) -> Markup {
    let typed = view.typed;
    let shown = view.fleet.venue.as_ref().map(Venue::as_str);
    let fields = html! {
        label {
            "The code on its screen"
            input name="code" value=(typed.get("code")) placeholder="BCDF-GHJK" maxlength="20" required
                autocomplete="off" autocapitalize="characters" spellcheck="false";
        }
        label {
            "Its name (its own, if left empty)"
            input name="cabinet" value=(typed.get("cabinet")) maxlength="40" autocomplete="off" autocapitalize="off";
        }
        @if view.operator.venue.is_none() {
            label.wide {
                "Its venue"
                input name="at" value=[typed.all("at").next().or(shown)] list="known" maxlength="40" autocomplete="off";
            }
            datalist #known { @for venue in &view.venues { option value=(venue) {} } }
        }
        label.wide.tick {
            input type="checkbox" name="replace" checked[!typed.get("replace").is_empty()];
            "It replaces the cabinet with that name, which can then no longer post"
        }
        (Action::ApproveCabinet.button("Add the cabinet"))
    };
    html! {
        p.faded { "Approve only a code that you have seen on your own cabinet." }
        div.fields { (view.form("join", &fields)) }
    }
}
