//! The controls that another program has grabbed, and which so give the game nothing.

/// The text is made on the controls' thread, so that a frame can pass it on without allocating.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GrabbedControls {
    /// Each as the journal names it.
    pub devices: Vec<String>,
    /// For the service menu, if there are any.
    pub notice: Option<String>,
}

impl GrabbedControls {
    /// The devices of these names.
    pub fn new(devices: Vec<String>) -> Self {
        let notice = (!devices.is_empty()).then(|| {
            format!(
                "It works again once that program stops; naqbu-cabinet doctor says how to find it. Taken: {}.",
                devices.join(", ")
            )
        });
        Self { devices, notice }
    }
}
