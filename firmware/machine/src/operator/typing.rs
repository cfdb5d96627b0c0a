//! What is typed on the keyboard page, and what comes of it.

use naqbu_records::{
    ChosenName, SettingOverride, Ssid, SyncOrder, WifiNetwork, WifiPassword, WifiSecurity,
};
use naqbu_ui::input::PlayerInput;
use naqbu_ui::keyboard::{Keyboard, Prompt, Typed};
use naqbu_ui::text::Line;

use super::action::{ServicePage, TextField};
use super::state::{Operator, Subject};
use crate::shared::{PendingRequest, Shared};

impl TextField {
    fn longest(self) -> usize {
        match self {
            Self::CabinetName => ChosenName::LONGEST,
            Self::WifiName => 32,
            Self::WifiPassword => 64,
            Self::ServerAddress => 200,
        }
    }
}

impl Operator {
    pub(super) fn prompt(&self, field: TextField) -> Prompt {
        let (title, question, note) = match (field, &self.subject) {
            (TextField::CabinetName, _) => (
                Line::of("The cabinet's name"),
                "What is this cabinet called?",
                "Backups carry the name, and a King List server shows it.",
            ),
            (TextField::WifiName, _) => {
                (Line::of("Hidden network"), "What is the network called?", "Capitals matter.")
            }
            (TextField::WifiPassword, Subject::Network(network)) => (
                Line::of(&network.ssid),
                "What is this network's password?",
                match network.signal {
                    Some(_) => "Capitals matter. Others can see or hear it.",
                    None => "Capitals matter. If it has none, just press Start.",
                },
            ),
            (TextField::WifiPassword, _) => (Line::of("Wi-Fi"), "What is the password?", ""),
            (TextField::ServerAddress, _) => (
                Line::of("Join a King List"),
                "What is the server's address?",
                "Such as kings.example.org. There is no need for https://",
            ),
        };
        Prompt { title, question, note, longest: field.longest() }
    }

    pub(super) fn begin_typing(&mut self, field: TextField, shared: &Shared) {
        let text: &str = match field {
            TextField::CabinetName => shared.cabinet_name(),
            TextField::ServerAddress => &self.server_address,
            TextField::WifiName | TextField::WifiPassword => "",
        };
        self.keyboard = Keyboard::holding(text, field.longest());
    }

    pub(super) fn steer_typing(
        &mut self,
        field: TextField,
        input: PlayerInput,
        shared: &mut Shared,
    ) {
        match self.keyboard.steer(input, field.longest()) {
            Typed::Unfinished => {}
            Typed::Cancelled => self.close_page(shared),
            Typed::Done => self.accept_typing(field, shared),
        }
    }

    fn accept_typing(&mut self, field: TextField, shared: &mut Shared) {
        let text = self.keyboard.text();
        match field {
            TextField::CabinetName => {
                shared.override_setting(SettingOverride::Name(ChosenName::new(text)));
                shared.store.ask(PendingRequest::Summary);
                self.close_page(shared);
            }
            TextField::WifiName => {
                let Some(ssid) = Ssid::new(text) else { return };
                let security = WifiSecurity::Password;
                self.subject =
                    Subject::Network(WifiNetwork { ssid, signal: None, security, is_saved: false });
                self.menus.pop();
                self.open_page(ServicePage::Typing(TextField::WifiPassword), shared);
            }
            TextField::WifiPassword => {
                let password = text.try_into().ok().filter(|_| !text.is_empty());
                self.join_network(password.map(WifiPassword), shared);
            }
            TextField::ServerAddress if text.trim().is_empty() => {}
            TextField::ServerAddress => {
                self.server_address = text.trim().try_into().unwrap_or_default();
                shared.online.typed_address = Some(self.server_address.clone());
                shared.order_sync(SyncOrder::Join);
                self.close_page(shared);
            }
        }
    }
}
