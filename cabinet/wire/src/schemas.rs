//! OpenAPI schemas that cannot be derived: those of checked text, and of the firmware's types.

use std::borrow::Cow;

use naqbu_records::Measure;
use serde::Serialize;
use strum::VariantArray;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::{
    CabinetId, CardId, Day, HeroName, HiddenName, HouseId, PairingCode, ReplayBytes, RunId, Seed,
    Venue,
};

/// Describes a [`Measure`].
pub struct Board;

/// Describes a [`Period`](crate::Period).
pub struct Period;

fn one_of<T: VariantArray + Serialize>(description: &str) -> ObjectBuilder {
    text(description).enum_values(Some(T::VARIANTS.iter().flat_map(serde_json::to_value)))
}

fn text(description: &str) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).description(Some(description))
}

fn id() -> ObjectBuilder {
    text("128 random bits. Never published.").pattern(Some("^[0-9a-fA-F]{32}$"))
}

fn hero_name() -> ObjectBuilder {
    text("With an heir's numeral: II to XCIX, then 100 to 65535.")
        .pattern(Some("^[A-Za-z0-9]{1,12}( ([IVXLC]+|[1-9][0-9]{2,4}))?$"))
}

pub(crate) fn error_code() -> ObjectBuilder {
    let codes = "bad_request bad_token forbidden not_found bad_method too_slow too_large too_many_requests \
        unavailable";
    text("A fixed word for programs.").enum_values(Some(codes.split(' ')))
}

macro_rules! schemas {
    ($($type:ty as $name:literal: $schema:expr;)*) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                $name.into()
            }
        }
    )*};
}

schemas! {
    Board as "Board": one_of::<Measure>("The orderings. Ties go to the run that reached the server first.");
    Period as "Period": one_of::<crate::Period>("Which runs count, by when the server first heard of them. Months are UTC.");
    RunId as "Id": id();
    HouseId as "Id": id();
    CabinetId as "Id": id();
    CardId as "Card": text("A run's public id.").pattern(Some("^[0-9a-fA-F]{16}$"));
    PairingCode as "PairingCode": text("What a cabinet shows and its operator types.").pattern(Some("^[A-Z]{4}-[A-Z]{4}$"));
    Day as "Day": text("A date.").pattern(Some("^[0-9]{4}-[0-9]{2}-[0-9]{2}$"));
    Seed as "Seed": text("A Flood's seed.").pattern(Some("^[0-9a-f]{16}$"));
    ReplayBytes as "Replay": text("A replay's file, of at most 16 KiB, in padded Base64.");
    HeroName as "Name": hero_name();
    HiddenName as "HiddenName": text("A name in lower case, without a numeral.");
    Venue as "Venue": text("Any visible text: escape it.").min_length(Some(1)).max_length(Some(40));
}

/// Flood games to post, with their replays.
#[derive(ToSchema)]
pub struct FloodBatch {
    /// The games, oldest first: ties go to the earlier.
    #[schema(max_items = 10)]
    pub runs: Vec<crate::FloodRun>,
}
