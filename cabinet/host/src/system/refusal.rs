//! Why a Wi-Fi network was not joined, in words for the operator.

use naqbu_records::WifiPassword;

/// What the real system and the simulated one both say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum WifiRefusal {
    #[error("A Wi-Fi password has 8 to 63 characters.")]
    PasswordLength,
    #[error("The network did not accept the password.")]
    WrongPassword,
    #[error("The network needs a password.")]
    NoPassword,
    #[error("The network was not found. Check its name, and that it is in range.")]
    NotFound,
    #[error("The network needs a user name or uses WEP, which cannot be set up from here.")]
    Unsupported,
    #[error("The network gave this cabinet no address. Check its router.")]
    NoAddress,
    #[error("The network did not answer in time. Check the password and the signal.")]
    TimedOut,
}

/// WPA takes a phrase, or the key itself in hexadecimal.
pub fn check_password(WifiPassword(password): &WifiPassword) -> Result<(), WifiRefusal> {
    match password.len() {
        8..=63 => Ok(()),
        64 if password.bytes().all(|digit| digit.is_ascii_hexdigit()) => Ok(()),
        _ => Err(WifiRefusal::PasswordLength),
    }
}
