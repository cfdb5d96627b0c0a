//! Operators' keys and sessions, and how far each reaches.

use naqbu_wire::*;

use crate::fleet::*;
use crate::fleet_calls::*;

const PRIVATE: [&str; 6] = [
    "/fleet?",
    "/v1/fleet?",
    "/fleet.csv?",
    "/fleet.csv?by=venue&",
    "/fleet.csv?by=week&",
    "/metrics?",
];

fn no_venues_key_reads_anothers_takings(fleet: Fleet) {
    let (ur, uruk) = (fleet.add_cabinet("lobby", "Ur"), fleet.add_cabinet("cellar", "Uruk"));
    fleet.report(&ur, &report(&[("2026-12-30", 111_111)]));
    fleet.report(&uruk, &report(&[("2026-12-30", 777_777)]));
    let (owner, at_ur) = (fleet.add_operator("owner", None), fleet.add_operator("ana", Some("UR")));
    let read = |key: &str, path: &str| {
        fleet
            .get_with(key, path)
            .body
            .replace(",111", "111")
            .replace(",777", "777")
            .replace(",888", "888")
    };
    let has_only_urs = |text: String| {
        text.contains("111111") && !text.contains("777777") && !text.contains("888888")
    };
    for path in PRIVATE {
        assert!(!has_only_urs(read(&owner, path)), "{path}");
        assert!(has_only_urs(read(&at_ur, path)), "{path}");
        assert!(!read(&at_ur, path).contains("cellar"), "{path}");
        assert_eq!(fleet.get_with(&uruk, path).status, 401, "{path}");
        assert!(!fleet.get(path).body.contains("777777"), "{path}");
        for venue in ["Uruk", "uruk", "Nowhere"].iter().filter(|_| path != "/metrics?") {
            assert_eq!(fleet.get_with(&at_ur, &format!("{path}venue={venue}")).status, 403);
        }
    }

    // What a cabinet took stays with the venue where it stood, even when it is sent again.
    fleet.operate(&["cabinet", "move", "cellar", "Ur"]);
    fleet.report(&uruk, &report(&[("2026-12-30", 777_777)]));
    PRIVATE.iter().for_each(|path| assert!(has_only_urs(read(&at_ur, path)), "{path}"));

    fleet.operate(&["operator", "revoke", "ana"]);
    PRIVATE.iter().for_each(|path| assert_eq!(fleet.get_with(&at_ur, path).status, 401));
    assert_eq!(fleet.operate(&["operator", "list"]), "owner\t-\tvalid\nana\tUr\trevoked");
}

fn a_venues_key_hides_and_plans_only_there(fleet: Fleet) {
    let (ur, uruk) = (fleet.add_cabinet("lobby", "Ur"), fleet.add_cabinet("cellar", "Uruk"));
    let (owner, at_ur) = (fleet.add_operator("owner", None), fleet.add_operator("ana", Some("Ur")));
    let own = fleet.post_for_card(&ur, &death(1, "Ea"));
    let others = fleet.post_for_card(&uruk, &death(2, "Zorblat"));
    fleet.post(&ur, &death(3, "Z0rblat"));

    assert_eq!(fleet.act(&at_ur, "action=hide_name&name=Zorblat"), 303);
    fleet.post(&ur, &death(4, "Zorblat2"));
    assert_eq!(fleet.act(&at_ur, &format!("action=hide_run&run={others}")), 400);
    assert_eq!(fleet.act(&at_ur, &format!("action=hide_run&run={own}")), 303);
    assert_eq!(fleet.names("kills"), ["Zorblat"]);
    assert_eq!([&ur, &uruk].map(|token| fleet.overview_for(token).hidden_names.len()), [1, 0]);
    assert_eq!(fleet.act(&at_ur, "action=show_name&name=Zorblat"), 303);
    assert_eq!(fleet.act(&owner, &format!("action=show_run&run={own}")), 303);
    assert_eq!(fleet.names("kills").len(), 4);

    assert_eq!(fleet.act(&owner, "action=hide_name&name=Zorblat"), 303);
    assert_eq!(fleet.act(&owner, &format!("action=hide_run&run={own}")), 303);
    assert_eq!(fleet.act(&at_ur, "action=show_name&name=Zorblat"), 400);
    assert_eq!(fleet.act(&at_ur, &format!("action=show_run&run={own}")), 400);
    assert_eq!(fleet.names("kills"), [""; 0]);

    let add = |key, rest| {
        fleet.act(key, &format!("action=add_event&from=now&to=2027-01-02T00:00&{rest}"))
    };
    assert_eq!(add(&at_ur, "event=Theirs&venue=Uruk"), 400);
    assert_eq!(add(&at_ur, "event=Ours"), 303);
    assert_eq!(add(&owner, "event=Both&venue=Ur&venue=Uruk"), 303);
    assert_eq!(add(&owner, "event=All"), 303);
    let held = |venue: &str| {
        let Events { events, .. } = fleet.get(&format!("/v1/events?venue={venue}")).json();
        Vec::from_iter(
            events.into_iter().filter(|it| it.kind == EventKind::Tournament).map(|it| it.name),
        )
    };
    assert_eq!(held("Uruk"), ["Both", "All"]);
    let removals = ["All", "Both", "Ours"]
        .map(|name| fleet.act(&at_ur, &format!("action=remove_event&event={name}")));
    assert_eq!(removals, [400, 400, 303]);
    fleet.operate(&["venue", "rename", "Ur", "Uruk"]);
    assert_eq!(held("Uruk"), ["Both", "All"]);
    assert_eq!(fleet.overview_of_fleet(&at_ur, "").venue, "Uruk".parse().ok());
}

fn a_browsers_session_obeys_only_the_pages_own_forms(fleet: Fleet) {
    fleet.post(&fleet.add_cabinet("lobby", "Ur"), &death(1, "Ea"));
    let key = fleet.add_operator("owner", None);
    let post = |headers: &[(&str, &str)], form: &str| {
        ask_with(fleet.address(), "POST", "/fleet", headers, form)
    };
    let page = |cookie: &str| ask_with(fleet.address(), "GET", "/fleet", &[("cookie", cookie)], "");
    let sign_in = |key: &str| {
        let reply = post(&[("x-forwarded-proto", "https")], &format!("action=sign_in&key={key}"));
        let (cookie, rules) =
            reply.headers["set-cookie"].to_str().unwrap().split_once(';').unwrap();
        assert!(rules.ends_with("HttpOnly; SameSite=Lax; Secure") && !cookie.contains(key));
        let proof =
            page(cookie).body.split(r#"name="proof" value=""#).nth(1).unwrap()[..32].to_owned();
        (cookie.to_owned(), proof)
    };
    assert_eq!(post(&[], "action=sign_in&key=guess").status, 401);
    assert_eq!(
        post(&[("sec-fetch-site", "cross-site")], &format!("action=sign_in&key={key}")).status,
        403
    );
    let [(cookie, proof), (other_cookie, other_proof)] = [&key; 2].map(|key| sign_in(key));
    assert!(
        page(&cookie).headers["content-security-policy"]
            .to_str()
            .unwrap()
            .contains("frame-ancestors 'none'")
    );

    let hide = |site: &str, proof: &str| {
        post(
            &[("cookie", &cookie), ("sec-fetch-site", site)],
            &format!("action=hide_name&name=Ea&proof={proof}"),
        )
        .status
    };
    let forged = [
        ("same-origin", ""),
        ("same-origin", &other_proof),
        ("cross-site", &proof),
        ("same-site", &proof),
    ];
    assert_eq!(forged.map(|(site, proof)| hide(site, proof)), [403; 4]);
    assert_eq!(fleet.names("kills"), ["Ea"]);
    assert_eq!(hide("same-origin", &proof), 303);
    assert_eq!(fleet.names("kills"), [""; 0]);

    post(&[("cookie", &cookie)], &format!("action=sign_out&proof={proof}"));
    assert_eq!((page(&cookie).status, page(&other_cookie).status), (401, 200));
    fleet.operate(&["operator", "revoke", "owner"]);
    let (cookie, _) = sign_in(&fleet.add_operator("owner", None));
    assert_eq!(page(&other_cookie).status, 401);
    fleet.wait(14 * 86_400);
    assert_eq!(page(&cookie).status, 401);
}

#[test]
fn a_key_is_printed_alone_and_never_stored() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut add = crate::program::kinglist();
    add.current_dir(&folder).args(["operator", "add", "owner"]);
    let printed = String::from_utf8(add.output().unwrap().stdout).unwrap();
    let key = printed.strip_suffix('\n').unwrap();
    assert!(key.len() > 32 && key.bytes().all(|byte| byte.is_ascii_graphic()));
    let stored = std::fs::read(folder.path().join("kinglist.db")).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(&key[6..]));
    assert!(String::from_utf8_lossy(&add.output().unwrap().stderr).contains("already an operator"));
}

on_both_databases!(
    no_venues_key_reads_anothers_takings,
    a_venues_key_hides_and_plans_only_there,
    a_browsers_session_obeys_only_the_pages_own_forms,
);
