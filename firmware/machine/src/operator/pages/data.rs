//! The Data page: backups, single houses and resets.

use naqbu_records::{
    Contents, DailyBackup, FileKind, Listing, Origin, Reset, ScoredRun, ServiceReply,
};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Line, abridged};
use naqbu_ui::theme;

use super::{explain_absence, in_full, link};
use crate::operator::action::{Confirmation, HouseTask, Page, Row, ServiceAction, ServicePage};
use crate::operator::exchange::Answer;
use crate::operator::setting_rows::Group;
use crate::operator::state::{Context, Subject};
use crate::words::FullName;

/// As many letters of a file's name or folder as fit a row.
const NAME_ROOM: usize = 66;

pub(super) fn data(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Data");
    page.paragraph(format_args!("This is {}.", named(&context.summary.cabinet)));
    describe_daily_backup(page, &context.summary.daily_backup);
    let purpose = "Writes the whole cabinet to a new file: houses, scores, books and settings.";
    let row = Row::new("Back up to the USB stick").does("Back up", ServiceAction::Backup);
    page.explained_row(row, purpose);
    let purpose =
        "Puts a backup in place of all that is stored here. It is checked, and asks first.";
    link(page, "Restore from the USB stick", ServicePage::Files(FileKind::Backup), purpose);
    let purpose = "Writes one house and its hero to the stick, to carry elsewhere.";
    link(page, "Export a house", HouseTask::Export.page(), purpose);
    let purpose = "Reads an exported house. It is checked, and asks first.";
    link(page, "Load a house", ServicePage::Files(FileKind::House), purpose);
    let purpose = "Scores, houses, books, credits or settings, each by itself.";
    link(page, "Resets", ServicePage::Resets, purpose);
    Group::Data.add_to(page, context);
}

fn describe_daily_backup(page: &mut Page, backup: &DailyBackup) {
    match backup {
        DailyBackup::Off => {}
        DailyBackup::NoStick => page.paragraph("Leave a USB stick in, and it gets a daily backup."),
        DailyBackup::Waiting => {
            page.paragraph("The daily backup is made once the stick has been in for ten minutes.")
        }
        DailyBackup::Writing => {
            page.paragraph("The daily backup is being made. Leave the stick in.")
        }
        DailyBackup::Done { day: Some(day), kept } => page
            .paragraph(format_args!("The last daily backup is of {day}. The stick holds {kept}.")),
        DailyBackup::Done { day: None, kept } => {
            page.paragraph(format_args!("The daily backup has been made. The stick holds {kept}."))
        }
        DailyBackup::Failed(why) => {
            page.paragraph(format_args!("# The daily backup failed.\n{}", in_full(why)))
        }
    }
}

pub(super) fn files(page: &mut Page, kind: FileKind, context: &Context) {
    let (title, noun) = match kind {
        FileKind::Backup => ("Restore a backup", "backup"),
        FileKind::House => ("Load a house", "exported house"),
    };
    page.head(Shape::Tablet, title);
    let Answer::Service(ServiceReply::Files(folder)) = context.reading else {
        return explain_absence(page, context.reading);
    };
    let path = in_full(&folder.path);
    if folder.files.is_empty() {
        return page.paragraph(format_args!("There is no {noun} in {path}"));
    }
    page.paragraph(format_args!("In {path}"));
    for (index, name) in (0..).zip(&folder.files) {
        let row = Row::new(abridged(name, NAME_ROOM)).does("Check it", ServiceAction::Pick(index));
        let purpose = "Nothing is replaced until the file has been checked and you have agreed.";
        page.explained_row(row, purpose);
    }
}

pub(super) fn import(page: &mut Page, kind: FileKind, context: &Context) {
    let title = if kind == FileKind::Backup { "Restore this backup?" } else { "Load this house?" };
    page.head(Shape::Tablet, title);
    if let Subject::File(name) = &context.service.subject {
        page.paragraph(format_args!("{}\n", abridged(name, NAME_ROOM)));
    }
    let Answer::Service(ServiceReply::Checked(contents)) = context.reading else {
        return explain_absence(page, context.reading);
    };
    let yes = match contents {
        Contents::Backup { origin, houses, scores } => {
            let (houses, scores) =
                (Counted((*houses).into(), "house"), Counted((*scores).into(), "score"));
            page.paragraph(format_args!("The file is sound. It holds {houses} and {scores}.\n"));
            let here = named(&context.summary.cabinet);
            let (books, yes) = match origin {
                Origin::Here => {
                    page.paragraph(format_args!("It is from this cabinet, {here}.\n"));
                    ("Credits and books are never wound back.", "Yes, restore it")
                }
                Origin::Another(name) => {
                    let name = named(name);
                    page.paragraph("# It is from ANOTHER cabinet.");
                    page.paragraph(format_args!("That is {name}, and this is {here}.\n"));
                    ("Its books are added to these.", "Yes, become that cabinet")
                }
            };
            page.paragraph(format_args!("It takes the place of this cabinet's houses, scores, settings and code, and play since it was made is lost. {books}"));
            yes
        }
        Contents::House { listing, replaces } => {
            page.paragraph(format_args!("The file is sound. It holds {}.\n", described(listing)));
            match replaces {
                Some(here) => {
                    page.paragraph(format_args!("It takes the place of {}.", described(here)))
                }
                None => page.paragraph("It is new here, and replaces nothing."),
            }
            "Yes, load it"
        }
    };
    page.row(Row::new("No, change nothing").opens(ServiceAction::Back));
    let row = Row::new(yes).tinted(theme::WARNING).opens(ServiceAction::Import(kind));
    page.explained_row(row, "A living hero that comes from a file plays on unranked.");
}

fn named(cabinet: &str) -> Line {
    Line::of(abridged(cabinet, NAME_ROOM))
}

fn described(listing: &Listing) -> Line {
    let hero = listing.hero.map_or(Line::of("no living hero"), |ScoredRun { score, .. }| {
        Line::of(format_args!("{} at level {}", FullName(score.name, score.numeral), score.level))
    });
    Line::of(format_args!("the house of {}, with {hero}", listing.name))
}

/// Its row, and what it does.
pub(super) fn reset_words(reset: Reset) -> (&'static str, &'static str) {
    match reset {
        Reset::Scores => (
            "Erase the scores",
            "Both games' scores and replays are erased here, and withdrawn from the server. Houses and heroes stay.",
        ),
        Reset::Houses => (
            "Erase the houses",
            "Every house and guest is lost, with its hero and estate. The scores stay.",
        ),
        Reset::Books => (
            "Reset the books",
            "The count since reset begins again, and is not kept as a collection. The rest of the books stay.",
        ),
        Reset::Credits => (
            "Clear the credits",
            "Unplayed credits and odd coins are lost. The books still count them.",
        ),
        Reset::Choices => (
            "Go back to the config file's settings",
            "Undoes each setting changed in this menu, and settings from a backup. The code, wiring and Wi-Fi stay.",
        ),
    }
}

pub(super) fn resets(page: &mut Page) {
    page.head(Shape::Tablet, "Resets");
    for reset in [Reset::Choices, Reset::Books, Reset::Credits, Reset::Scores, Reset::Houses] {
        let (label, effect) = reset_words(reset);
        link(page, label, ServicePage::Confirm(Confirmation::Reset(reset)), effect);
    }
}
