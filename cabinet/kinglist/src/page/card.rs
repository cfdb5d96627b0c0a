//! One run's own page, which a cabinet's QR code opens.

use maud::{Markup, html};
use naqbu_records::Amount;
use naqbu_wire::{Board, Entry, Event, EventKind, EventState, UnixTime};

use super::frame::{self, Site, Summary};
use super::rows;
use super::view::View;
use super::words::{self, ordinal, with_commas};
use crate::store::{CardPlace, Eligibility, Ranking, RunCard};

pub(crate) struct CardScreen {
    pub(crate) card: RunCard,
    /// The one that it counts in.
    pub(crate) event: Option<Event>,
    pub(crate) now: UnixTime,
}

/// A replay holds its seed, with which a tournament could be practised at home.
pub(crate) fn is_replay_withheld(event: &Event) -> bool {
    event.kind == EventKind::Tournament && event.state == EventState::Running
}

impl CardScreen {
    pub(crate) fn render(&self, site: &Site) -> String {
        let RunCard { run, focus, .. } = &self.card;
        let entry = &run.entry;
        let content = html! {
            div #card data-live {
                article.tablet {
                    p.game { (self.game()) }
                    h1 { (rows::name(entry)) }
                    p.deed { (outcome(entry)) }
                    p.note { (rows::hero(entry)) " · " (rows::place_and_date(run)) }
                    (self.standing())
                    dl.figures {
                        @for (label, text) in figures(entry) {
                            div { dt { (label) } dd { (rows::figure(&text)) } }
                        }
                    }
                }
                (self.other_boards(site))
                @if let Some(place) = focus {
                    (rows::list(site, place.ranking, &self.card.neighbours, self.best_card(place)))
                }
                (self.actions(site))
                p.note { "Run " code { (run.card) } }
            }
        };
        frame::page(site, "card", &self.summary(), &content)
    }

    fn game(&self) -> Markup {
        html! {
            @match (&self.event, self.card.run.entry.flood) {
                (Some(event), _) => { bdi { (event.name) } " · " (words::progress(event, self.now)) },
                (None, Some(_)) => "The Flood",
                (None, None) => "The Descent",
            }
        }
    }

    fn board_name(&self, ranking: Ranking) -> &str {
        match (ranking, &self.event) {
            (Ranking::Descent(measure), _) => measure.name(),
            (_, Some(event)) => &event.name,
            _ => "The Flood",
        }
    }

    fn best_card(&self, place: &CardPlace) -> Option<naqbu_wire::CardId> {
        self.card.neighbours.iter().find(|run| run.entry.rank == place.rank).map(|run| run.card)
    }

    fn summary(&self) -> Summary {
        let (run, entry) = (&self.card.run, &self.card.run.entry);
        let title = match self.card.focus.filter(|place| place.is_this_run) {
            Some(CardPlace { ranking, rank, .. }) => {
                let (rank, players) = (ordinal(rank), with_commas(self.card.players));
                format!("{}: {rank} of {players}, {}", entry.name, self.board_name(ranking))
            }
            None => format!("{}'s run", entry.name),
        };
        let venue = entry.venue.as_ref().map(|venue| format!(" at {venue}")).unwrap_or_default();
        let (outcome, hero, date) = (outcome(entry), rows::hero(entry), words::date(run.arrival));
        Summary {
            title,
            description: format!("{outcome} {hero}{venue}, {date}. {}", words::WHAT_IT_IS),
        }
    }

    fn standing(&self) -> Markup {
        let RunCard { run, focus, venue_rank, eligibility, .. } = &self.card;
        html! {
            @if let Some(place) = focus {
                p.standing {
                    strong { (ordinal(place.rank)) } " "
                    span {
                        "of " (with_commas(self.card.players))
                        @if self.event.is_none() { " in the world" }
                        @if let Ranking::Descent(measure) = place.ranking { " " br; (measure.name()) }
                    }
                }
                @if !place.is_this_run {
                    p.note { "A better run by the same player holds that place." }
                }
                @if let (Some(rank), Some(venue)) = (venue_rank, &run.entry.venue) {
                    p.local { (ordinal(*rank)) " at " bdi.venue { (venue) } }
                }
            } @else if let Some(eligibility) = eligibility {
                p.local { (why_unranked(*eligibility)) ", so it has no rank." }
            }
        }
    }

    fn other_boards(&self, site: &Site) -> Markup {
        let RunCard { run, places, focus, .. } = &self.card;
        html! {
            @if places.len() > 1 {
                nav.tabs.places aria-label="Board" {
                    @for place in places {
                        @let board = View::of(place.ranking).board;
                        @let query = serde_urlencoded::to_string([("board", board)]).unwrap_or_default();
                        a href={ (site.link(&run.card.path())) "?" (query) }
                            aria-current=[(Some(*place) == *focus).then_some("true")] {
                            small { (board.name()) } " " span { (ordinal(place.rank)) }
                        }
                    }
                }
            }
        }
    }

    fn actions(&self, site: &Site) -> Markup {
        let RunCard { run, focus, .. } = &self.card;
        let is_flood = run.entry.flood.is_some();
        let is_withheld = matches!(self.card.eligibility, Some(Eligibility::TournamentLost(_)))
            || self.event.as_ref().is_some_and(is_replay_withheld);
        html! {
            p.actions {
                @if let Some(place) = focus {
                    @let page = View::of(place.ranking).at_page(place.rank.div_ceil(View::ROWS));
                    @let row = self.best_card(place).unwrap_or(run.card);
                    a.button href={ (site.link_to(&page)) "#" (row) } { "See the whole board" }
                }
                @if is_flood && !is_withheld {
                    a.button href={ (site.link(&run.card.path())) "/replay" } download { "Download the replay" }
                }
            }
            @if is_withheld {
                p.note { "The replay can be downloaded once the tournament has ended." }
            } @else if is_flood {
                p.note { "Watch it on a computer with " code { "naqbu-sim replay FILE" } "." }
            }
        }
    }
}

fn why_unranked(eligibility: Eligibility) -> &'static str {
    match eligibility {
        Eligibility::Unverified => "Unverified: another version of the game made this replay",
        Eligibility::Late(_) => "This game arrived after its event had closed",
        Eligibility::TournamentLost(_) => "This game's tournament is missing from the server",
        Eligibility::OutsideEvent => "This game was played outside its event's time or venues",
        Eligibility::Event(_) => "This game's tournament has been removed",
        Eligibility::MainBoards => "This game is on no board",
    }
}

/// What came of a run, as a sentence.
fn outcome(entry: &Entry) -> String {
    let depth = entry.score().depth;
    let site = naqbu_rules::Site::at(depth);
    match (entry.flood.map(|flood| words::count(flood.points, "point")), entry.won) {
        (Some(points), true) => format!("Beat Enki, with {points}."),
        (Some(points), false) => format!("Reached floor {}, with {points}.", depth.0),
        (None, true) if depth.is_deep() => format!("Beat Enki, and went on down to {site}."),
        (None, true) => "Beat Enki, Lord of the Abzu.".to_owned(),
        (None, false) if depth.is_town() => "Never left Eridu.".to_owned(),
        (None, false) => format!("Reached {site}, {depth} down."),
    }
}

fn figures(entry: &Entry) -> Vec<(String, String)> {
    let Some(flood) = entry.flood else {
        return Board::ALL.map(|board| labelled(board.measure.amount(&entry.score()))).into();
    };
    let figures = [
        ("Points", with_commas(flood.points)),
        ("Floor", flood.depth.to_string()),
        ("Kills", with_commas(entry.kills)),
        ("Time", words::length(flood.ticks)),
    ];
    figures.map(|(label, text)| (label.to_owned(), text)).into()
}

fn labelled(amount: Amount) -> (String, String) {
    match amount {
        Amount::Depth(depth) => ("Depth".to_owned(), depth.to_string()),
        Amount::Count(count, noun) => {
            let (first, rest) = noun.split_at(1);
            (format!("{}{rest}s", first.to_uppercase()), with_commas(count))
        }
        Amount::Gold(gold) => ("Gold".to_owned(), with_commas(gold.0)),
    }
}
