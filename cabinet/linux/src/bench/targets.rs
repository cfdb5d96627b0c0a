//! The host's speed targets, each held or missed.

use super::Format;
use super::report::{BenchReport, Limit, SceneReport, SpeedTarget};

/// Here the terminal fills the screen, so pixman has as many pixels to write as a frame has.
const SIZE: (u32, u32) = (1440, 1080);
/// 100 ft always sways, and may cost twice what another floor does.
const SWAYING_FLOOR: &str = "floor-2";

/// Every target that the report has figures for. Without pixman's there are none.
pub fn judge(report: &BenchReport) -> Vec<SpeedTarget> {
    use Limit::{AtLeast, AtMost};

    if report.pixman.is_unmeasured() {
        return Vec::new();
    }
    let most = |figure: &dyn Fn(&SceneReport) -> Option<f64>| {
        report.scenes.iter().filter_map(figure).reduce(f64::max)
    };
    let floors = |swaying: bool| {
        let counts = |name: &str| name.starts_with("floor-") && (name == SWAYING_FLOOR) == swaying;
        most(&|scene| counts(&scene.name).then_some(scene.mean_ms / report.copy.millis()))
    };
    let pixman = (report.size() == SIZE).then_some(report.pixman.millis());
    let worst = match report.format {
        Format::Rgb565 => 0.4,
        Format::Xrgb8888 => 1.0,
    };
    let rewritten = most(&|scene| Some(scene.rewritten as f64));
    let skipped = most(&|scene| Some((scene.frame_step - 1) as f64));
    [
        ("worst frame / pixman", AtMost(worst), most(&|scene| Some(scene.max_ms / pixman?))),
        ("pixman / plain repaint", AtLeast(2.5), pixman.map(|time| time / report.plain.millis())),
        ("dearest floor's mean / copy", AtMost(1.0), floors(false)),
        ("100 ft's mean / copy", AtMost(2.0), floors(true)),
        ("pixels written for a still screen", AtMost(0.0), rewritten),
        ("effects shed", AtMost(0.0), most(&|scene| Some(scene.shed.into()))),
        ("frames skipped in a row", AtMost(0.0), skipped),
    ]
    .into_iter()
    .filter_map(|(name, limit, measured)| {
        let measured = measured?;
        let held = match limit {
            AtMost(most) => measured <= most,
            AtLeast(least) => measured >= least,
        };
        Some(SpeedTarget { name, measured, limit, held })
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::bench::View;

    /// Every figure is exactly at its limit.
    fn borderline(size: (u32, u32)) -> BenchReport {
        let mut report = BenchReport::new(size, Format::Xrgb8888, View::Close);
        report.copy.keep_best(Duration::from_micros(250));
        report.plain.keep_best(Duration::from_micros(500));
        report.pixman.keep_best(Duration::from_micros(1250));
        let scene = |(name, mean_ms): (&str, f64)| SceneReport {
            name: name.into(),
            recorded: false,
            mean_ms,
            max_ms: 1.25,
            shed: 0,
            max_at_ms: 0,
            frames: 90,
            frame_step: 1,
            rewritten: 0,
        };
        report.scenes = [("floor-1", 0.25), ("floor-2", 0.5), ("worst", 1.0)].map(scene).into();
        report
    }

    fn missed(report: &BenchReport) -> Vec<&'static str> {
        judge(report).iter().filter(|target| !target.held).map(|target| target.name).collect()
    }

    #[test]
    fn each_target_is_held_at_its_limit_and_missed_past_it() {
        let spoilers: [fn(&mut BenchReport); 7] = [
            |report| report.scenes[2].max_ms += 0.01,
            |report| {
                report.plain = Default::default();
                report.plain.keep_best(Duration::from_micros(510));
            },
            |report| report.scenes[0].mean_ms += 0.01,
            |report| report.scenes[1].mean_ms += 0.01,
            |report| report.scenes[1].rewritten = 1,
            |report| report.scenes[1].shed = 1,
            |report| report.scenes[1].frame_step = 2,
        ];
        let targets = judge(&borderline(SIZE));
        assert_eq!(targets.len(), spoilers.len());
        for (target, spoil) in targets.iter().zip(spoilers) {
            assert!(target.held, "{target}");
            let mut report = borderline(SIZE);
            spoil(&mut report);
            assert_eq!(missed(&report), [target.name]);
        }
    }

    #[test]
    fn in_rgb565_the_worst_frame_has_two_fifths_of_pixmans_time() {
        let mut report = borderline(SIZE);
        report.format = Format::Rgb565;
        report.scenes.iter_mut().for_each(|scene| scene.max_ms = 0.5);
        assert!(missed(&report).is_empty());
        report.scenes[2].max_ms += 0.01;
        assert_eq!(missed(&report), ["worst frame / pixman"]);
    }

    #[test]
    fn only_what_was_measured_is_judged() {
        let mut report = borderline((1920, 1080));
        report.scenes.drain(..2);
        let names: Vec<_> = judge(&report).iter().map(|target| target.name).collect();
        assert!(names.len() == 3 && names.iter().all(|name| !name.contains('/')), "{names:?}");
        report.pixman = Default::default();
        assert!(judge(&report).is_empty());
    }
}
