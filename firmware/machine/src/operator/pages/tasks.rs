//! The question before a task, and the news after it.

use naqbu_records::{
    CardUpdate, FileKind, Reset, ServiceReply, ServiceRequest, SyncOrder, Visibility,
};
use naqbu_ui::page::Shape;
use naqbu_ui::theme;

use super::books::cash;
use super::data::reset_words;
use super::in_full;
use crate::operator::action::{Confirmation, Page, Row, ServiceAction};
use crate::operator::exchange::Answer;
use crate::operator::state::Context;

pub(super) fn confirm(page: &mut Page, confirmation: Confirmation, context: &Context) {
    let (title, effect) = match confirmation {
        Confirmation::Reset(reset) => reset_words(reset),
        Confirmation::Code if context.policy.free_play => (
            "Remove the code",
            "Just after power-on, anybody who holds B, C and D could set their own.",
        ),
        Confirmation::Code => {
            ("Remove the code", "In coin mode, only the Test switch will open this menu.")
        }
        Confirmation::EndEvent => {
            ("End the event", "It cannot be started again. Players still see its standings.")
        }
        Confirmation::RemoveEvent => ("Remove the event", "Its standings are no longer shown."),
        Confirmation::ClearHours => {
            ("Clear the opening hours", "The cabinet is then always open, at its usual price.")
        }
        Confirmation::LeaveServer => (
            "Leave the King List",
            "No more scores go to the server, and the world's boards go from the screen. Joining again needs a new code.",
        ),
        Confirmation::Restart => {
            ("Restart the cabinet", "Heroes, credits and takings are saved first.")
        }
        Confirmation::ShutDown => (
            "Shut the cabinet down",
            "Heroes, credits and takings are saved first. To start it again, switch it off and on.",
        ),
        Confirmation::Wiring => (
            "Forget the taught wiring",
            "An encoder with no usual wiring does nothing until it is taught again.",
        ),
    };
    page.head(Shape::Popup, format_args!("{title}?"));
    page.paragraph(effect);
    if confirmation == Confirmation::Reset(Reset::Choices) && !context.policy.free_play {
        page.paragraph(match context.configured.free_play {
            true => "# The config file says free play.",
            false => "Coin mode ends if it came from a backup.",
        });
    }
    if let Confirmation::Restart | Confirmation::ShutDown = confirmation {
        warn_of_loss(page, context);
    }
    page.row(Row::new("No").opens(ServiceAction::Back));
    page.row(Row::new("Yes").tinted(theme::WARNING).opens(ServiceAction::Accept(confirmation)));
    if confirmation == Confirmation::LeaveServer {
        page.paragraph("Do not cancel its token if its backup has gone onto another cabinet, which uses that token too.");
        let revoke = ServiceAction::Sync(SyncOrder::LeaveAndRevoke);
        page.row(Row::new("Yes, and cancel its token").tinted(theme::WARNING).opens(revoke));
    }
}

fn warn_of_loss(page: &mut Page, context: &Context) {
    if let Some(trouble) = context.credits.trouble() {
        page.paragraph(format_args!("But {trouble}, so the latest may be lost."));
    }
    if context.service.exchange.has_stick_task() {
        page.paragraph("Work on the USB stick is not finished, and would be cut off.");
    }
    let update = context.service.computer.card().map(|card| &card.update);
    if let Some(CardUpdate::Installing(..)) = update {
        page.paragraph("An update is being installed, and would have to begin again.");
    }
}

pub(super) fn outcome(page: &mut Page, context: &Context) {
    let Some((task, answer)) = context.service.exchange.task() else { return };
    let title = match answer {
        Answer::Awaited => "Working",
        Answer::Service(ServiceReply::Written(_) | ServiceReply::Done) => "Done",
        Answer::Service(ServiceReply::Collected(_)) => "Collected",
        _ => "Not done",
    };
    page.head(Shape::Popup, title);
    match answer {
        Answer::Awaited if matches!(task, ServiceRequest::Import(..)) => page.paragraph(
            "Leave the power on, and any USB stick in. You can go back, but leaving the menu may cancel it.",
        ),
        Answer::Awaited => page
            .paragraph("Leave the power on, and any USB stick in. It carries on if you go back."),
        Answer::Service(ServiceReply::Written(path)) => {
            page.paragraph(format_args!("It is safely written, as\n\n{}", in_full(path)))
        }
        Answer::Service(ServiceReply::Collected(collection)) => {
            let taken = cash(collection.takings, collection.currency);
            page.paragraph(format_args!("The cash box should hold\n\n# {taken}\n"));
            match collection.at {
                Some(time) => page.paragraph(format_args!("It is under Collections, at {time}.")),
                None => page.paragraph("It is under Collections, undated: the clock is not set."),
            }
        }
        Answer::Service(ServiceReply::Done) => page.paragraph(result(task)),
        Answer::Service(ServiceReply::Refused(why)) => page.paragraph(in_full(why)),
        _ => page.paragraph("The storage has failed, and nothing was changed."),
    }
}

fn result(task: &ServiceRequest) -> &'static str {
    match task {
        ServiceRequest::SetCode(Some(_)) => "From now on the service menu asks for the code.",
        ServiceRequest::SetCode(None) => "There is no code now.",
        ServiceRequest::Hide(_, Visibility::Hidden) => "The score is off the boards.",
        ServiceRequest::Hide(_, Visibility::Shown) => "The score is no longer hidden.",
        ServiceRequest::Rename(..) => "The score has its new name.",
        ServiceRequest::RemoveName(_) => {
            "The name is refused here, and this cabinet's scores under it leave the server."
        }
        ServiceRequest::AllowName(_) => "The name and its scores are back.",
        ServiceRequest::StartEvent(_) => "The event has begun.",
        ServiceRequest::EndEvent => "The event has ended.",
        ServiceRequest::RemoveEvent => "The event is removed.",
        ServiceRequest::Reseal(..) => "The house opens to its new seal.",
        ServiceRequest::Recall(_) => "The house is back under Continue.",
        ServiceRequest::Import(FileKind::Backup, _) => {
            "The backup is restored. Its settings hold once you leave this menu."
        }
        ServiceRequest::Import(FileKind::House, _) => "The house is loaded. It is under Continue.",
        ServiceRequest::Reset(Reset::Choices) => "The config file's settings hold again.",
        _ => "The change is stored.",
    }
}

pub(super) fn busy(page: &mut Page) {
    page.head(Shape::Popup, "Not done");
    page.paragraph("The last task is still going. Try again when it has finished.");
}
