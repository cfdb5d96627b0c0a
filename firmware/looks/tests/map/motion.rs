//! Reduced motion, clean display, and frames that depend on time alone.

use naqbu_looks::{Budget, Frame, Pointer, Showcase, Style};
use naqbu_records::Millis;
use naqbu_render::{Form, Layer, Letter, Offset, Scale, Treatment};
use naqbu_rules::Depth;

use crate::{Viewing, on_layer, squares, walls};

const CALM: Style = Style { reduced_motion: true, clean_display: false };
const CLEAN: Style = Style { reduced_motion: false, clean_display: true };
/// The longest look is over by then.
const SETTLED: u64 = 4000;

#[test]
fn reduced_motion_gives_identical_frames_while_nothing_happens() {
    let check = |viewing: &mut Viewing| {
        let pointer = Pointer::Aim { target: viewing.game.pos().offset(3, 1) };
        // The later times fall inside swells.
        let [first, later @ ..] = [SETTLED, SETTLED + 17, 15_800, 63_000]
            .map(|after| viewing.paint(&Frame { style: CALM, pointer, ..viewing.frame(after) }));
        assert!(later.iter().all(|scene| *scene == first), "{}", viewing.name);
    };
    Viewing::all().for_each(|mut viewing| check(&mut viewing));
    Viewing::in_play(59, check);
}

#[test]
fn under_reduced_motion_a_spell_moves_no_letter_and_bends_no_glass() {
    for mut viewing in Viewing::all() {
        let mut places = |after| {
            let scene = viewing.paint(&Frame { style: CALM, ..viewing.frame(after) });
            assert!(scene.map.lenses().is_empty());
            let place = |&Letter { glyph, column, row, offset, shear, scale, .. }: &Letter| {
                (glyph, column, row, offset, shear, scale)
            };
            scene.map.letters().iter().map(place).collect::<Vec<_>>()
        };
        let settled = places(SETTLED);
        let is_still = [0, 60, 250, 500, 1000].into_iter().all(|after| places(after) == settled);
        assert!(is_still, "{}", viewing.name);
    }
}

#[test]
fn clean_display_has_flat_steady_letters_and_no_treatment() {
    for mut viewing in Viewing::all() {
        for after in [50, 380, 15_800] {
            let scene = viewing.paint(&Frame { style: CLEAN, ..viewing.frame(after) });
            let (name, wings) = (&viewing.name, scene.treatment.wings);
            assert_eq!(scene.treatment, Treatment { wings, ..Treatment::CLEAN });
            assert!(scene.map.lenses().is_empty(), "{name}");
            assert_eq!(on_layer(&scene, Layer::Behind).count(), 0, "{name}");
            for letter in squares(&scene) {
                let shape =
                    (letter.offset, letter.shear, letter.scale, letter.form, letter.opacity);
                assert_eq!(shape, (Offset::ZERO, 0, Scale::ONE, Form::Glyph, u8::MAX), "{name}");
            }
        }
    }
}

#[test]
fn a_frame_does_not_depend_on_the_frames_before_it() {
    let check = |viewing: &mut Viewing| {
        let mut busy = viewing.clone();
        let pointer = Pointer::Look(naqbu_rules::Pos::new(87, 33));
        busy.paint(&Frame { style: CLEAN, budget: Budget::BARE, pointer, ..busy.frame(10) });
        (1..4).for_each(|frame| _ = busy.paint_after(frame * 17));
        assert!(busy.paint_after(120) == viewing.clone().paint_after(120), "{}", viewing.name);
    };
    check(&mut Viewing::of(Showcase::Worst));
    Viewing::in_play(37, check);
}

#[test]
fn only_the_sway_and_swells_move_a_settled_view() {
    for depth in (1..=10).map(Depth) {
        let mut viewing = Viewing::emptied(depth);
        let mut offsets =
            |after| walls(&viewing.paint_after(after)).map(|wall| wall.offset).collect::<Vec<_>>();
        let at_rest = offsets(2000);
        assert_eq!(offsets(5000) != at_rest, depth.feet() == 100, "{depth}");
        assert_eq!(offsets(15_800) != at_rest, [100, 400, 500].contains(&depth.feet()), "{depth}");
    }
}

#[test]
fn a_cabinet_that_has_been_on_for_years_paints_every_scene() {
    for showcase in Showcase::all() {
        let mut viewing = Viewing::of(showcase);
        viewing.now = Millis(u64::from(u32::MAX) * 40 - 50);
        viewing.looks.observe(&viewing.game, viewing.now);
        let scene = viewing.paint_after(200);
        assert!(squares(&scene).any(|letter| letter.glyph == '@'), "{showcase}");
    }
}
