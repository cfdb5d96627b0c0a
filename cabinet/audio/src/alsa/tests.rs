use std::fs;

use super::*;

#[test]
#[ignore = "needs libasound"]
fn alsa_plays_both_channels_and_names_a_device_that_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("played");
    let name = format!("file:FILE={},FORMAT=raw", file.display());
    let mut alsa = Alsa::new(Some(name.clone()));
    assert_eq!(alsa.open(), Ok(name));
    let samples: Vec<i16> = (-12_000..12_000).collect();
    samples.chunks(480).try_for_each(|period| alsa.play(period)).unwrap();
    drop(alsa);
    let both = samples.iter().flat_map(|sample| [sample.to_ne_bytes(); 2]).flatten();
    assert!(fs::read(file).unwrap().into_iter().eq(both));

    let mut lacking = Alsa::new(Some("nonesuch".into()));
    assert!(lacking.open().unwrap_err().starts_with("nonesuch: there is no such device"));
    assert!(lacking.play(&samples).is_err());
}
