//! Turns the operator's choices into orders for the computer.

use naqbu_records::{
    LocalTime, SystemOrder, SystemQuery, SystemStatus, WifiLogin, WifiPassword, WifiSecurity,
    ZoneName, ZonePage, ZoneQuery,
};
use naqbu_ui::keyboard::Keyboard;
use naqbu_ui::stack::MenuStack;

use super::action::{ServicePage, SystemAction, TextField};
use super::state::{Operator, Subject};
use crate::shared::Shared;

impl Operator {
    /// One millisecond, whether the menu is open or not.
    pub(crate) fn poll_computer(&mut self, shared: &mut Shared) {
        self.computer.poll(|| shows_computer(&self.menus), shared.now, &mut shared.store);
    }

    pub(crate) fn system_query(&mut self, shared: &Shared) -> SystemQuery {
        self.computer.query(shows_computer(&self.menus), self.zone_query(), &shared.store)
    }

    pub(crate) fn take_system_status(&mut self, status: Option<SystemStatus>) {
        self.computer.take_status(status);
    }

    /// The zones that the page on top lists, once they have come.
    pub(super) fn zones(&self) -> Option<&ZonePage> {
        let query = self.zone_query()?;
        self.computer.status.zones.as_ref().filter(|zones| zones.query == query)
    }

    /// The time being given, which is the computer's until the operator turns it.
    pub(super) fn time_on_page(&self) -> Option<LocalTime> {
        self.time.or(self.computer.status.clock.as_ref().map(|clock| clock.time))
    }

    pub(super) fn perform_on_computer(&mut self, action: SystemAction, shared: &mut Shared) {
        match (action, &self.subject) {
            (SystemAction::Scan, _) => self.scan(shared),
            (SystemAction::Update, _) => self.computer.give(SystemOrder::Update, &mut shared.store),
            (SystemAction::PickNetwork(row), _) => self.pick_network(row.into(), shared),
            (SystemAction::PickZone(row), _) => self.pick_zone(row.into(), shared),
            (SystemAction::Join, _) => self.join_network(None, shared),
            (SystemAction::Forget, Subject::Network(network)) => {
                self.order(SystemOrder::Forget(network.ssid.clone()), shared)
            }
            (SystemAction::Forget, _) => {}
            (SystemAction::SetTime, _) => {
                let order = self.time_on_page().map(SystemOrder::SetTime);
                order.into_iter().for_each(|order| self.order(order, shared));
            }
        }
    }

    /// It would hide how an earlier order went, so it is left out while one is under way.
    pub(super) fn scan(&mut self, shared: &mut Shared) {
        if !self.computer.is_working() {
            self.computer.give(SystemOrder::Scan, &mut shared.store);
        }
    }

    pub(super) fn join_network(&mut self, password: Option<WifiPassword>, shared: &mut Shared) {
        let Subject::Network(network) = &self.subject else { return };
        let (ssid, is_hidden) = (network.ssid.clone(), network.signal.is_none());
        self.order(SystemOrder::Join(WifiLogin { ssid, password, is_hidden }), shared);
    }

    /// Gives it, and shows how it goes.
    pub(super) fn order(&mut self, order: SystemOrder, shared: &mut Shared) {
        self.computer.give(order, &mut shared.store);
        self.show_task(ServicePage::Order, shared);
    }

    fn zone_query(&self) -> Option<ZoneQuery> {
        match (self.menus.top()?, &self.subject) {
            (ServicePage::Regions { skip }, _) => Some(ZoneQuery { region: ZoneName::new(), skip }),
            (ServicePage::Zones { skip }, Subject::Region(region)) => {
                Some(ZoneQuery { region: region.clone(), skip })
            }
            _ => None,
        }
    }

    fn pick_network(&mut self, row: usize, shared: &mut Shared) {
        let wifi = self.computer.status.wifi.as_ref();
        let Some(network) = wifi.and_then(|wifi| wifi.networks.get(row)).cloned() else { return };
        let (is_saved, security) = (network.is_saved, network.security);
        (self.subject, self.keyboard) = (Subject::Network(network), Keyboard::default());
        match security {
            _ if is_saved => self.open_page(ServicePage::WifiNetwork, shared),
            WifiSecurity::Open => self.join_network(None, shared),
            WifiSecurity::Password => {
                self.open_page(ServicePage::Typing(TextField::WifiPassword), shared)
            }
            WifiSecurity::Unsupported => {}
        }
    }

    fn pick_zone(&mut self, row: usize, shared: &mut Shared) {
        let Some(name) = self.zones().and_then(|zones| zones.rows.get(row)).cloned() else {
            return;
        };
        if let Some(ServicePage::Zones { .. }) = self.menus.top() {
            return self.order(SystemOrder::SetZone(name), shared);
        }
        self.subject = Subject::Region(name);
        self.open_page(ServicePage::Zones { skip: 0 }, shared);
    }
}

fn shows_computer(menus: &MenuStack<ServicePage>) -> bool {
    menus.all().iter().any(|open| open.menu.shows_computer())
}
