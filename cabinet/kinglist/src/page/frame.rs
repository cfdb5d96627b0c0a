//! What stands around every page.

use maud::{DOCTYPE, Markup, html};

use super::assets::VERSION;
use super::view::View;
use super::words::WHAT_IT_IS;

/// Where the pages are, as one visitor sees it.
pub(crate) struct Site {
    /// The way from this page to the root. Links are relative, so a proxy may add any path.
    pub(crate) root: String,
    /// The root's whole address, ending in a slash, if the request tells it.
    pub(crate) address: Option<String>,
}

impl Site {
    pub(super) fn link(&self, path: &str) -> String {
        format!("{}{}", self.root, path.trim_start_matches('/'))
    }

    pub(super) fn link_to(&self, view: &View) -> String {
        self.link(&view.path())
    }

    pub(super) fn asset(&self, name: &str) -> String {
        format!("{}?{}", self.link(name), *VERSION)
    }
}

/// What a browser's tab and a link's preview say.
pub(super) struct Summary {
    pub(super) title: String,
    pub(super) description: String,
}

/// A whole document. The script loads it afresh when its `kind` changes, and otherwise replaces
/// only the parts marked `data-live`.
pub(super) fn document(
    site: &Site,
    kind: &str,
    Summary { title, description }: &Summary,
    head: &Markup,
    body: &Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" data-edition={ (kind) " " (*VERSION) } {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="theme-color" content="#040716";
                title { (title) " · The King List of Naqbu" }
                meta name="description" content=(description);
                meta property="og:type" content="website";
                meta property="og:site_name" content="The King List of Naqbu";
                meta property="og:title" content=(title);
                meta property="og:description" content=(description);
                @if let Some(address) = &site.address {
                    meta property="og:image" content={ (address) "preview.png" };
                    meta name="twitter:card" content="summary_large_image";
                }
                link rel="icon" href=(site.asset("icon.svg"));
                script src=(site.asset("fresh.js")) defer {}
                (head)
            }
            body {
                (body)
                p #stale role="status" hidden { "Out of touch with the server. Trying again…" }
            }
        }
    };
    page.into_string()
}

/// A page for a phone or a desktop.
pub(super) fn page(site: &Site, kind: &str, summary: &Summary, content: &Markup) -> String {
    let head = html! {
        link rel="stylesheet" href=(site.asset("style.css"));
        noscript { meta http-equiv="refresh" content="60"; }
    };
    let body = html! {
        header.banner {
            a href=(site.link("")) {
                img src=(site.asset("banner.svg")) alt="Naqbu" width="2400" height="300";
                span { "The King List" }
            }
            p { (WHAT_IT_IS) " " a href="#about" { "More" } }
        }
        main.public.(kind) { (content) }
        (about(site))
    };
    document(site, kind, summary, &head, &body)
}

fn about(site: &Site) -> Markup {
    html! {
        footer #about {
            h2 { "What is this?" }
            p {
                "Naqbu is a roguelike for the arcade, set under ancient Eridu. "
                "Cabinets send their scores here, and each board holds every player's best."
            }
            dl {
                dt { "The Flood" }
                dd {
                    "The five-minute game: outrun the water, for points. "
                    "The server replays each game to check its score."
                }
                dt { "The Descent" }
                dd { "The long game, ranked four ways: by depth, swiftest win, kills and gold." }
                dt { span.won { "★" } " Star" }
                dd { "This hero beat Enki." }
                dt { "Heir" }
                dd { "A hero who began with an earlier one's estate. A numeral counts the line." }
            }
            p { "Dates and months are in UTC. " a href=(site.link("tv")) { "Show this on a TV" } "." }
            p { "After Naqbu by Luke Steuber." }
        }
    }
}

/// `message` is a clause, such as "there is no such venue".
pub(crate) fn error(site: &Site, heading: &str, message: &str) -> String {
    let description = format!("Sorry: {message}.");
    let content = html! {
        h1 #heading data-live { (heading) }
        p.blank #sorry data-live { (description) }
        p.actions { a.button href=(site.link("")) { "Back to the King List" } }
    };
    page(site, "error", &Summary { title: heading.to_owned(), description }, &content)
}
