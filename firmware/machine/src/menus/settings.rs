//! Rows whose value turns: the settings, and a new hero's class, gear and god.

use naqbu_records::{ExperienceShare, Policy, Preferences, SettingOverride, Zoom};
use naqbu_rules::{Class, Direction, God, Kit};
use naqbu_ui::input::{Key, KeyLayout, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, Text};
use strum::VariantArray;

use super::Context;
use crate::action::{Action, Page, Row, Setting};
use crate::draft::Draft;
use crate::setup::Shell;
use crate::words::FullName;

/// Every setting in force, and who may change which.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub preferences: Preferences,
    pub policy: Policy,
    pub shell: Shell,
    /// Whether the host can speak.
    pub has_voice: bool,
}

impl Setting {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::InheritBank => "Heirs inherit bank gold",
            Self::InheritExperience => "Heirs inherit experience",
            Self::ReducedMotion => "Reduced motion and effects",
            Self::EventLabels => "Event labels",
            Self::PostScores => "Post high scores",
            Self::Gods => "Gods and shrines",
            Self::Hints => "Tutorial hints",
            Self::CleanDisplay => "Clean display",
            Self::View => "View",
            Self::Speech => "Spoken mode",
            Self::Class => "Class",
            Self::Kit => "Starting gear",
            Self::Worship => "Worship a god",
            Self::God => "Personal god",
        }
    }

    pub(crate) fn value(self, mut settings: Settings, draft: &Draft) -> &'static str {
        match self {
            _ if self.is_forbidden(settings.policy) => "not here",
            Self::InheritBank if settings.policy.inherit_bank => "on",
            Self::InheritExperience => match settings.policy.inherit_experience {
                ExperienceShare::Off => "off",
                ExperienceShare::Twentieth => "5%",
                ExperienceShare::Tenth => "10%",
            },
            Self::View => {
                ["whole screen", "wide", "close", "closest"][settings.preferences.zoom as usize]
            }
            Self::Speech if settings.preferences.speech && !settings.has_voice => {
                "on, but espeak-ng cannot speak"
            }
            Self::Class => draft.class.row().name,
            Self::Kit => draft.kit.name(draft.class),
            Self::Worship if draft.worships => "yes",
            Self::Worship => "no",
            Self::God => draft.god.row().name,
            _ if self.switch(&mut settings.preferences).is_some_and(|on| *on) => "on",
            _ => "off",
        }
    }

    /// Gives the change, if it is one of policy.
    pub(crate) fn turn(
        self,
        turning: Turning,
        policy: Policy,
        preferences: &mut Preferences,
        draft: &mut Draft,
    ) -> Option<SettingOverride> {
        match self {
            Self::InheritBank => return Some(SettingOverride::InheritBank(!policy.inherit_bank)),
            Self::InheritExperience => {
                let share = turning.among(ExperienceShare::VARIANTS, policy.inherit_experience);
                return Some(SettingOverride::InheritExperience(share));
            }
            Self::View => preferences.zoom = turning.among(Zoom::VARIANTS, preferences.zoom),
            Self::Class => draft.class = turning.among(Class::ALL, draft.class),
            Self::Kit => draft.kit = turning.among(Kit::VARIANTS, draft.kit),
            Self::Worship => draft.worships = !draft.worships,
            Self::God => draft.god = turning.among(God::ALL, draft.god),
            _ => self.switch(preferences).into_iter().for_each(|on| *on = !*on),
        }
        None
    }

    /// A house's preferences, but for those that the player has just changed on the title.
    pub(crate) fn carry_over(
        mut usual: Preferences,
        mut title: Preferences,
        mut house: Preferences,
    ) -> Preferences {
        for setting in Self::VARIANTS {
            let chosen = setting
                .switch(&mut title)
                .filter(|on| setting.switch(&mut usual).as_ref() != Some(on));
            if let (Some(chosen), Some(kept)) = (chosen, setting.switch(&mut house)) {
                *kept = *chosen;
            }
        }
        house
    }

    pub(super) fn row(self, context: &Context) -> Row {
        let row = Row::new(self.name()).value(self.value(context.settings, context.draft));
        if self.can_player_change(context.settings) {
            row.does("Change", Action::Change(self, Turning::Forward))
        } else {
            Row { tag: "operator", ..row.available(false) }
        }
    }

    fn can_player_change(self, settings: Settings) -> bool {
        match self {
            Self::InheritBank | Self::InheritExperience => settings.shell == Shell::Mirror,
            _ => !self.is_forbidden(settings.policy),
        }
    }

    fn is_forbidden(self, policy: Policy) -> bool {
        match self {
            Self::PostScores => !policy.allow_posting,
            Self::Gods | Self::Worship => !policy.allow_gods,
            _ => false,
        }
    }

    fn switch(self, preferences: &mut Preferences) -> Option<&mut bool> {
        match self {
            Self::ReducedMotion => Some(&mut preferences.reduced_motion),
            Self::EventLabels => Some(&mut preferences.event_labels),
            Self::PostScores => Some(&mut preferences.post_scores),
            Self::Gods => Some(&mut preferences.gods),
            Self::Hints => Some(&mut preferences.hints),
            Self::CleanDisplay => Some(&mut preferences.clean_display),
            Self::Speech => Some(&mut preferences.speech),
            Self::InheritBank | Self::InheritExperience | Self::View => None,
            Self::Class | Self::Kit | Self::Worship | Self::God => None,
        }
    }
}

const GODS: &str =
    "A new hero has a personal god, with a gift and a prayer, and finds shrines below.";

/// The digits are the original game's.
const SETTINGS: [(char, Setting, &str); 9] = [
    ('1', Setting::InheritBank, "Savings outlive the hero who made them."),
    (
        '2',
        Setting::InheritExperience,
        "The next hero is born knowing this much of what the last one learned.",
    ),
    (
        '3',
        Setting::ReducedMotion,
        "Nothing flashes, sways or flies, and the title does not give way to the demo.",
    ),
    (
        '4',
        Setting::EventLabels,
        "A bold word over the map when you gain a level, find an upgrade or are in danger.",
    ),
    (
        '5',
        Setting::PostScores,
        "Sends name, class, depth, level, kills, turns, gold, won or inherited, and random ids. For the Flood: score, length, replay (seed and moves) and, in an event, when it began. Nothing else.",
    ),
    ('6', Setting::Gods, GODS),
    (
        '9',
        Setting::Hints,
        "A line of advice the first time that something matters. The Descent guide is always under More.",
    ),
    (
        '0',
        Setting::CleanDisplay,
        "Plain, flat letters at every depth, with no old screens imitated. The game is the same.",
    ),
    (
        'r',
        Setting::Speech,
        "Reads messages, menus and Look aloud. Holding the stick down on the title also turns it on.",
    ),
];

pub(super) fn settings(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Settings");
    page.aside = Line::of(match (context.credits.trouble(), context.play) {
        (Some(_), _) => "They cannot be stored just now",
        (None, Some(_)) => "Kept with your house",
        (None, None) => "For your next game",
    });
    for (key, choice, purpose) in SETTINGS {
        page.explained_row(choice.row(context).key(key), purpose);
        if choice == Setting::Gods && context.settings.shell == Shell::Mirror {
            let export = Row::new("Export a house").key('7').does("Export", Action::ExportHouse);
            page.explained_row(export, "Writes a hero and their house to one file.");
            let load = Row::new("Load a house").key('8').opens(Action::LoadHouse);
            let purpose =
                "Reads such a file. It is checked whole, and asks before it replaces anything.";
            page.explained_row(load, purpose);
        }
    }
}

pub(super) fn calling(page: &mut Page, context: &Context) {
    let draft = context.draft;
    page.head(Shape::Tablet, "Class, gear and god");
    if let Some(family) = context.open_house.and_then(|house| house.estate.as_ref()) {
        let name = FullName(family.name(), family.numeral());
        page.paragraph(format_args!("The house of {name} is waiting for an heir."));
    }
    page.explained_row(Setting::Class.row(context).key('1'), draft.class.row().description);
    page.explained_row(
        Setting::Kit.row(context).key('2'),
        match draft.kit {
            Kit::Standard => "The usual weapon of your calling, with armor, a torch, food and two healing potions.",
            Kit::Sling => "A poorer blade, but a sling and twenty shots to thin a pack before it arrives.",
        },
    );
    let worship = Setting::Worship.row(context).key('3');
    if draft.worships {
        let god = draft.god.row();
        let mut about = Text::<300>::of(format_args!("{} Prayer: {}", god.gift, god.prayer));
        if context.keys == KeyLayout::Roguelike {
            about.add(" ▲ ▼ pick another god.");
        }
        page.explained_row(worship, &about);
        page.explained_row(Setting::God.row(context).key('4'), &about);
        // The digits reach the other rows, so the arrow keys are free for this.
        let turn_god = |turning| Action::Change(Setting::God, turning);
        page.shortcut(Key::Arrow(Direction::North), turn_god(Turning::Backward));
        page.shortcut(Key::Arrow(Direction::South), turn_god(Turning::Forward));
    } else {
        page.explained_row(worship, GODS);
    }
    page.start = Some(("Begin", Action::AcceptName));
    page.shortcut(Key::Enter, Action::AcceptName);
    page.shortcut(Key::Tab, Action::Back);
}
