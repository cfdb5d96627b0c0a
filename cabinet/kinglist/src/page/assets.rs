//! The files that the pages load.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

/// A file that is served as it is, at the root.
pub(crate) struct Asset {
    pub(crate) name: &'static str,
    pub(crate) content_type: &'static str,
    pub(crate) bytes: &'static [u8],
}

macro_rules! assets {
    ($($name:literal: $content_type:literal,)*) => {
        &[$(Asset {
            name: $name,
            content_type: $content_type,
            bytes: include_bytes!(concat!("assets/", $name)),
        }),*]
    };
}

pub(crate) const ALL: &[Asset] = assets! {
    "style.css": "text/css; charset=utf-8",
    "tv.css": "text/css; charset=utf-8",
    "fresh.js": "text/javascript; charset=utf-8",
    "banner.svg": "image/svg+xml",
    "icon.svg": "image/svg+xml",
    "preview.png": "image/png",
};

/// Changes when any of them does, so that a page which has been open for months loads them again.
pub(super) static VERSION: LazyLock<String> = LazyLock::new(|| {
    let hash = ALL.iter().fold(Sha256::new(), |hash, asset| hash.chain_update(asset.bytes));
    format!("{:08x}", u32::from_be_bytes(hash.finalize().as_chunks().0[0]))
});
