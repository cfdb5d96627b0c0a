//! What the forms of the operator's page do.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use axum::Extension;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use jiff::tz::TimeZone;
use naqbu_wire::{PairingCode, Venue};

use super::access::{Access, cookie, is_cross_site};
use super::{FleetQuery, LinkedCode, PAGE, error_page, html, render};
use crate::fleet_page::{self, Action, Fields, Notice};
use crate::http::App;
use crate::http::error::{ApiError, truncated};
use crate::http::limits::Client;
use crate::http::requests::{read_body, refuse_token};
use crate::store::{
    Approval, GRACE_MINUTES, Naming, NewTournament, Operator, RunReference, Token, Visibility,
};
use crate::times;

/// Send one of the page's forms
#[utoipa::path(
    post, path = PAGE, operation_id = "actOnFleet", security(("key" = [])),
    request_body(
        content = String, content_type = "application/x-www-form-urlencoded",
        description = "`action` is `hide_name` or `show_name` with `name`; `hide_run` or `show_run` \
            with `run`; `add_event` with `event`, `from`, `to`, and optionally `zone` and each \
            `venue`; `remove_event` with `event`; or `approve_cabinet` with `code`, and optionally \
            its name as `cabinet`, its venue as `at`, and `replace=on`.",
    ),
    responses(
        (status = 303, description = "It is done."),
        (status = 400), (status = 401), (status = 403), (status = 404), (status = 408),
        (status = 413), (status = 429), (status = 503),
    ),
)]
pub(in crate::http) async fn submit(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    query: Result<Query<FleetQuery>, QueryRejection>,
    linked: Result<Query<LinkedCode>, QueryRejection>,
    body: Body,
) -> Response {
    let answer = async {
        let forged =
            || ApiError::forbidden("that form is not from this page; open it and try again");
        if is_cross_site(&headers) {
            return Err(forged());
        }
        let body = read_body(&app, body).await?;
        let fields = Fields::read(&body);
        let action = Action::read(&body);
        if action == Some(Action::SignIn) {
            let code = linked.ok().map(|linked| linked.code);
            return sign_in(&app, client, &headers, fields.get("key"), code).await;
        }
        let (access, query) = (Access::of(&app, client, &headers).await?, query?.0);
        if !access.is_proved_by(fields.get("proof")) {
            return Err(forged());
        }
        let action = action.ok_or_else(|| ApiError::bad_request("the form names no action"))?;
        if action == Action::ApproveCabinet {
            app.approvals.spend(access.operator.id, 1, Instant::now())?;
        }
        let Err(cause) = carry_out(&app, &access, action, &fields).await else {
            return Ok(after(action, &query, &headers));
        };
        let notice = Notice::Refused(action, refusal(cause)?);
        Ok(html(
            StatusCode::BAD_REQUEST,
            render(&app, &access, &query, Some(notice), &fields).await?,
        ))
    };
    answer.await.unwrap_or_else(error_page)
}

/// What the operator got wrong, unless it was the database that failed.
fn refusal(cause: anyhow::Error) -> Result<String, ApiError> {
    match cause.downcast::<sqlx::Error>() {
        Ok(failure) => Err(failure.into()),
        Err(mistake) => Ok(truncated(mistake)),
    }
}

async fn sign_in(
    app: &App,
    client: Client,
    headers: &HeaderMap,
    key: &str,
    code: Option<PairingCode>,
) -> Result<Response, ApiError> {
    match app.store.sign_in(&Token(key.trim().to_owned()), app.now()).await {
        Ok(Some(session)) => {
            let cookie = [(header::SET_COOKIE, cookie(Some(&session), headers))];
            let path = code.map_or(PAGE.to_owned(), PairingCode::path);
            Ok((cookie, Redirect::to(path.trim_start_matches('/'))).into_response())
        }
        Ok(None) => {
            let refusal =
                refuse_token(app, client, "that is not an operator's key, or it is revoked");
            Ok(html(refusal.status, fleet_page::sign_in(Some(&refusal.problem.message))))
        }
        Err(cause) => Err(ApiError::bad_request(refusal(cause)?)),
    }
}

/// Leads back to the page, so that reloading it does nothing twice.
fn after(action: Action, query: &FleetQuery, headers: &HeaderMap) -> Response {
    if action == Action::SignOut {
        return ([(header::SET_COOKIE, cookie(None, headers))], Redirect::to("fleet"))
            .into_response();
    }
    let view = (("venue", &query.venue), ("weeks", query.weeks), ("done", action));
    let view = serde_urlencoded::to_string(view).unwrap_or_default();
    Redirect::to(&format!("fleet?{view}#{}", action.section())).into_response()
}

async fn carry_out(
    app: &App,
    access: &Access,
    action: Action,
    fields: &Fields,
) -> anyhow::Result<()> {
    let (store, operator) = (&app.store, &access.operator);
    let is_hiding = matches!(action, Action::HideName | Action::HideRun);
    let visibility = if is_hiding { Visibility::Hidden } else { Visibility::Shown };
    match action {
        Action::SignIn | Action::SignOut => match &access.session {
            Some(session) => Ok(store.sign_out(session).await?),
            None => Ok(()),
        },
        Action::HideName | Action::ShowName => {
            store.moderate_name(operator, &fields.get("name").trim().parse()?, visibility).await
        }
        Action::HideRun | Action::ShowRun => {
            let RunReference(card) = fields.get("run").parse().map_err(anyhow::Error::msg)?;
            store.moderate_run(operator, card, visibility).await
        }
        Action::AddEvent => {
            store.add_tournament(tournament(app, operator, fields)?, app.now()).await.map(drop)
        }
        Action::RemoveEvent => {
            store.remove_tournament(fields.get("event"), operator.venue.as_ref()).await
        }
        Action::ApproveCabinet => {
            let (approval, only_at) = (approval(fields)?, operator.venue.as_ref());
            store.approve_pairing(approval, only_at, app.now()).await.map(drop)
        }
    }
}

fn approval(fields: &Fields) -> anyhow::Result<Approval> {
    let filled = |field| Some(fields.get(field).trim()).filter(|text| !text.is_empty());
    Ok(Approval {
        code: fields.get("code").parse()?,
        naming: Naming::of(filled("cabinet").map(str::to_owned), fields.get("replace") == "on")?,
        venue: filled("at").map(str::parse).transpose()?,
    })
}

fn tournament(app: &App, operator: &Operator, fields: &Fields) -> anyhow::Result<NewTournament> {
    let zone = match fields.get("zone") {
        "" => TimeZone::UTC,
        name => TimeZone::get(name).ok().with_context(|| format!("{name:?} is not a time zone"))?,
    };
    let time = |field| times::parse(fields.get(field), &zone, app.now());
    let mut venues = fields.all("venue").map(str::parse).collect::<Result<Vec<Venue>, _>>()?;
    if let Some(own) = &operator.venue {
        anyhow::ensure!(
            venues.iter().all(|venue| venue == own),
            "this key opens only its own venue"
        );
        venues = vec![own.clone()];
    }
    let (name, grace_minutes) = (fields.get("event").trim().to_owned(), GRACE_MINUTES);
    Ok(NewTournament { name, starts: time("from")?, ends: time("to")?, grace_minutes, venues })
}
