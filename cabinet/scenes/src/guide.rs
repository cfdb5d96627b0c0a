//! The named scenes of first boot.

use naqbu_machine::stage::{GuideStep, Menu, ServiceAction, Stage};
use naqbu_records::Millis;

use crate::staging::{Staging, still};
use crate::{computer, prices};

pub(crate) const SCREENS: &[Staging] = &[
    still("title-new", |s| s.make_new()),
    still("guide-welcome", |s| at(s, GuideStep::Welcome)),
    still("guide-controls", |s| at(s, GuideStep::Controls)),
    still("guide-picture", |s| at(s, GuideStep::Picture)),
    still("guide-code", |s| at(s, GuideStep::Code)),
    still("guide-name", |s| at(s, GuideStep::Name)),
    still("guide-price", |s| {
        at(s, GuideStep::Price);
        prices::priced(s);
    }),
    still("guide-wifi", |s| at(s, GuideStep::Wifi)),
    still("guide-done", |s| at(s, GuideStep::Done)),
];

fn at(stage: &mut Stage, step: GuideStep) {
    stage.make_new();
    stage.open(Menu::Title);
    stage.0.tick(stage.now() + Millis(1));
    stage.operate(ServiceAction::Step(step));
    stage.answer_system(computer::status());
}
