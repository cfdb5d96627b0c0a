//! Choosing hours of the week with the stick: a cursor, and a block that is marked out from it.

use naqbu_records::{Admission, Hour, Schedule, WeekTime, Weekday};
use naqbu_rules::Direction;
use naqbu_ui::input::{Button, Gesture, Key, PlayerInput};
use naqbu_ui::legend::Legend;
use naqbu_ui::text::Line;

use super::action::{Confirmation, ServiceAction, ServicePage};

const DAYS: i16 = 7;
const HOURS: i16 = 24;

#[derive(Clone, Copy, Default)]
pub(super) struct HoursEditor {
    day: i16,
    hour: i16,
    /// How many days and hours the block reaches from the cursor, once one is being marked.
    reach: Option<(i16, i16)>,
}

impl HoursEditor {
    pub(super) fn steer(&mut self, input: PlayerInput) -> Option<ServiceAction> {
        use PlayerInput as Input;
        match (input, self.reach) {
            (Input::Gesture(Gesture::Push(way) | Gesture::Repeat(way)), _) => self.point(way),
            (Input::A | Input::START | Input::Key(Key::Enter | Key::Char(' ')), reach) => {
                self.reach.get_or_insert((0, 0));
                return reach.map(|_| ServicePage::MarkedHours.open());
            }
            (Input::B | Input::Key(Key::Escape), None) => return Some(ServiceAction::Back),
            (Input::B | Input::Key(Key::Escape), Some(_)) => self.unmark(),
            (Input::C | Input::Key(Key::Char('x')), None) => {
                return Some(ServicePage::Confirm(Confirmation::ClearHours).open());
            }
            (Input::D | Input::Key(Key::Tab), None) => return Some(ServicePage::CopyDay.open()),
            (Input::Key(key), _) => self.point(key.direction()?),
            _ => {}
        }
        None
    }

    pub(super) fn legend(self) -> Legend {
        let legend = Legend::default();
        if self.is_marking() {
            return legend.urging(Button::A, "Space", "To here").with(Button::B, "Esc", "Cancel");
        }
        legend
            .with(Button::A, "Space", "From here")
            .with(Button::B, "Esc", "Back")
            .with(Button::C, "x", "Clear all")
            .with(Button::D, "Tab", "Copy day")
    }

    pub(super) fn is_marking(self) -> bool {
        self.reach.is_some()
    }

    pub(super) fn unmark(&mut self) {
        self.reach = None;
    }

    pub(super) fn cursor(self) -> WeekTime {
        self.beside(0, 0)
    }

    /// It changes with every move, for the sound of one.
    pub(super) fn cursor_position(self) -> usize {
        let (days, hours) = self.reach.map_or((0, 0), |(days, hours)| (days + 3 * DAYS, hours));
        ((self.day + days) * HOURS + self.hour + hours) as usize
    }

    /// The marked hours, or else the cursor's. Past midnight they run on into the next day.
    pub(super) fn block(self) -> impl Iterator<Item = WeekTime> {
        let ((first_day, last_day), (first_hour, last_hour)) = self.bounds();
        (first_day..=last_day)
            .flat_map(move |day| (first_hour..=last_hour).map(move |hour| self.beside(day, hour)))
    }

    /// The schedule once the block is set so.
    pub(super) fn painted(self, mut schedule: Schedule, admission: Admission) -> Schedule {
        self.block().for_each(|time| schedule.set(time, admission));
        schedule
    }

    /// `Monday to Friday, 22:00 to 02:00`
    pub(super) fn block_in_words(self) -> Line {
        let ((first_day, last_day), (first_hour, last_hour)) = self.bounds();
        let day = |day| <&str>::from(self.beside(day, first_hour).weekday());
        let mut words = match last_day - first_day + 1 {
            1 => Line::of(day(first_day)),
            DAYS => Line::of("Every day"),
            _ => Line::of(format_args!("{} to {}", day(first_day), day(last_day))),
        };
        let [from, to] = [first_hour, last_hour + 1].map(|hour| self.beside(0, hour).hour());
        words.add(format_args!(", {from} to {to}"));
        words
    }

    /// The block's days and its hours, each counted from the cursor.
    fn bounds(self) -> ((i16, i16), (i16, i16)) {
        let (days, hours) = self.reach.unwrap_or_default();
        ((days.min(0), days.max(0)), (hours.min(0), hours.max(0)))
    }

    fn beside(self, days: i16, hours: i16) -> WeekTime {
        let hours = ((self.day + days) * HOURS + self.hour + hours).rem_euclid(DAYS * HOURS);
        WeekTime::new(Weekday::Monday, Hour::from(0)).plus_minutes(60 * hours as u64)
    }

    fn point(&mut self, way: Direction) {
        let (east, south) = way.delta();
        if let Some((days, hours)) = &mut self.reach {
            *days = (*days + south).clamp(1 - DAYS, DAYS - 1);
            *hours = (*hours + east).clamp(1 - HOURS, HOURS - 1);
        } else {
            self.day = (self.day + south).rem_euclid(DAYS);
            self.hour = (self.hour + east).rem_euclid(HOURS);
        }
    }
}
