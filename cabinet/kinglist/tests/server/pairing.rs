//! A cabinet joining by a code, which an operator approves.

use naqbu_wire::*;

use crate::fleet::*;

impl Fleet {
    pub fn begin_pairing(&self, name: &str) -> Pairing {
        let body = serde_json::to_string(&PairingRequest { name: name.into() }).unwrap();
        ask(self.address(), "POST", routes::PAIRINGS, None, &body).json()
    }

    pub fn poll(&self, pairing: &Pairing) -> PairingStatus {
        let body = serde_json::to_string(&PairingPoll { secret: pairing.secret.clone() }).unwrap();
        ask(self.address(), "POST", routes::PAIRING_POLL, None, &body).json()
    }

    #[track_caller]
    fn collect(&self, pairing: &Pairing) -> String {
        let PairingStatus::Approved { token, cabinet } = self.poll(pairing) else {
            panic!("not approved")
        };
        assert_eq!(self.cabinet_info(&token.0), cabinet);
        token.0
    }

    fn approve(&self, key: &str, pairing: &Pairing, rest: &str) -> Reply {
        let form = format!("action=approve_cabinet&code={}&{rest}", pairing.code);
        ask(self.address(), "POST", "/fleet", Some(key), &form)
    }
}

#[track_caller]
fn is_refused(reply: Reply, mentioning: &str) {
    assert_eq!(reply.status, 400);
    let notice = reply.body.split("Nothing was changed").nth(1).unwrap();
    assert!(notice.split("</p>").next().unwrap().contains(mentioning), "{mentioning}");
}

fn a_cabinet_joins_and_a_lost_answer_does_not_strand_it(fleet: Fleet) {
    let (key, pairing) = (fleet.add_operator("owner", None), fleet.begin_pairing("lobby"));
    fleet.wait(599);
    assert_eq!(fleet.poll(&pairing), PairingStatus::Waiting { expires_in_seconds: 1 });
    assert_eq!(fleet.get_with(&pairing.secret.0, routes::CABINET).status, 401);
    assert_eq!(fleet.approve("a guess", &pairing, "").status, 401);
    assert_eq!(fleet.approve(&key, &pairing, "at=Ur").status, 303);
    is_refused(fleet.approve(&key, &pairing, "cabinet=again"), "no cabinet is waiting");

    let token = fleet.collect(&pairing);
    fleet.wait(86_400);
    assert_eq!(fleet.collect(&pairing), token);
    stored(fleet.post(&token, &death(1, "Ea")));
    assert_eq!(fleet.operate(&["cabinet", "list"]), "lobby\tUr\tvalid\tshown");
    fleet.operate(&["cabinet", "revoke", "lobby"]);
    assert_eq!(fleet.poll(&pairing), PairingStatus::Expired);

    let late = fleet.begin_pairing("late");
    fleet.wait(600);
    assert_eq!(fleet.poll(&late), PairingStatus::Expired);
    is_refused(fleet.approve(&key, &late, ""), "no cabinet is waiting");

    let unnamed = fleet.begin_pairing("a\0b");
    is_refused(fleet.approve(&key, &unnamed, ""), "no name of its own");
    is_refused(fleet.approve(&key, &unnamed, "cabinet=a%00b"), "cannot be a name");
    let typed = unnamed.code.to_string().to_lowercase().replace('-', " ");
    assert_eq!(fleet.operate(&["cabinet", "approve", &typed, "--name=bar"]), "bar has joined");
    assert_eq!(fleet.cabinet_info(&fleet.collect(&unnamed)).name, "bar");
}

fn a_name_is_taken_over_only_on_purpose_and_by_its_own_venue(fleet: Fleet) {
    let old = fleet.add_cabinet("lobby", "Ur");
    fleet.add_cabinet("cellar", "Uruk");
    let (owner, at_uruk) =
        (fleet.add_operator("owner", None), fleet.add_operator("ana", Some("Uruk")));
    let pairing = fleet.begin_pairing("lobby");
    for (key, form, why) in [
        (&owner, "", "already a cabinet"),
        (&owner, "cabinet=lobby&at=Nippur", "already a cabinet"),
        (&owner, "replace=on", "give the name"),
        (&owner, "cabinet=loby&replace=on", "to replace"),
        (&at_uruk, "cabinet=lobby&replace=on", "to replace"),
        (&at_uruk, "cabinet=mine&at=Ur", "only its own venue"),
        (&at_uruk, "cabinet=mine&at=Nippur", "only its own venue"),
    ] {
        is_refused(fleet.approve(key, &pairing, form), why);
    }
    assert_eq!(fleet.get("/v1/boards?venue=Nippur").status, 404);
    stored(fleet.post(&old, &death(1, "Ea")));

    assert_eq!(fleet.approve(&owner, &pairing, "cabinet=lobby&replace=on").status, 303);
    assert_eq!(fleet.get_with(&old, routes::CABINET).status, 401);
    stored(fleet.post(&fleet.collect(&pairing), &Run { revision: Revision(2), ..death(1, "Anu") }));
    assert_eq!(fleet.approve(&at_uruk, &fleet.begin_pairing("attic"), "").status, 303);
    let places =
        ["lobby\tUr", "cellar\tUruk", "attic\tUruk"].map(|it| format!("{it}\tvalid\tshown"));
    assert_eq!(fleet.operate(&["cabinet", "list"]), places.join("\n"));
}

fn leaving_revokes_only_that_token_and_the_cabinet_can_come_back(fleet: Fleet) {
    let [old, other] = ["lobby", "cellar"].map(|name| fleet.add_cabinet(name, "Ur"));
    let leave = || ask(fleet.address(), "POST", routes::LEAVE, Some(&old), "").status;
    stored(fleet.post(&old, &death(1, "Ea")));
    assert_eq!([leave(), leave()], [200, 401]);
    assert_eq!(fleet.cabinet_info(&other).name, "cellar");

    let (key, pairing) = (fleet.add_operator("owner", None), fleet.begin_pairing("lobby"));
    assert_eq!(fleet.approve(&key, &pairing, "cabinet=lobby&replace=on").status, 303);
    assert_eq!(leave(), 401);
    assert_eq!(fleet.cabinet_info(&fleet.collect(&pairing)).name, "lobby");
    assert_eq!(fleet.get("/v1/boards/kills").json::<BoardPage>().entries.len(), 1);
}

#[test]
fn asking_and_guessing_are_limited() {
    let fleet = Backend::sqlite().serve(&[]);
    let ask_from = |address: &str| {
        ask_with(fleet.address(), "POST", routes::PAIRINGS, &[("x-forwarded-for", address)], "{}")
            .status
    };
    let allowed =
        (0..100).take_while(|network| ask_from(&format!("2001:db8:1:{network}::1")) == 200);
    assert!((30..100).contains(&allowed.count()));
    assert_eq!(ask_from("192.0.2.1"), 200);

    let (key, pairing) = (fleet.add_operator("owner", None), fleet.begin_pairing("lobby"));
    let guess = |bits| Pairing { code: PairingCode::from_bits(bits), ..pairing.clone() };
    let refused =
        (0..100).map(|bits| fleet.approve(&key, &guess(bits), "").status).position(|it| it == 429);
    assert!(refused.is_some_and(|guesses| guesses >= 20));
    assert_eq!(fleet.approve(&fleet.add_operator("other", None), &pairing, "").status, 303);
}

#[test]
fn neither_the_secret_nor_the_token_is_stored() {
    let fleet = Backend::sqlite().serve(&[]);
    let pairing = fleet.begin_pairing("lobby");
    fleet.operate(&["cabinet", "approve", &pairing.code.to_string()]);
    let read = |suffix| std::fs::read(format!("{}{suffix}", &fleet.backend.url["sqlite:".len()..]));
    let stored = ["", "-wal"].map(|suffix| read(suffix).unwrap()).concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("lobby"));
    assert!(!stored.contains(&pairing.secret.0) && !stored.contains(&fleet.collect(&pairing)[6..]));
}

on_both_databases!(
    a_cabinet_joins_and_a_lost_answer_does_not_strand_it,
    a_name_is_taken_over_only_on_purpose_and_by_its_own_venue,
    leaving_revokes_only_that_token_and_the_cabinet_can_come_back,
);
