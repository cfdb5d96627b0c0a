//! The numbers that the database gives to its rows. They count from 1, and never leave the server.

use super::sql::Value;

macro_rules! row_numbers {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub(super) i64);

        impl From<$name> for Value {
            fn from(number: $name) -> Self {
                Self::Integer(number.0)
            }
        }
    )*};
}

row_numbers! {
    /// A row of `cabinets`.
    CabinetNumber,
    /// A row of `operators`.
    OperatorNumber,
    /// A row of `runs`, in order of arrival.
    RunNumber,
}
