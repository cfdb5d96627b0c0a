//! The part of the picture that changes only with a turn, kept between frames.

use heapless::Vec;
use naqbu_render::{GridSize, Layer, Letter, MapLayer, Paper};
use naqbu_rules::{Pos, Rect};

use crate::camera::View;

/// Room for a letter on every square, and for scenery on some.
const MAX_LETTERS: usize = GridSize::MAX_CELLS + MAX_SCENERY;
const MAX_SCENERY: usize = 700;
/// Beyond this many wet squares, the rest lie still.
const MAX_WET: usize = 640;

/// What a square is made of, as far as the hero knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SquareKind {
    /// Unexplored.
    #[default]
    Dark,
    Floor,
    Wall,
    /// A door, stairs, a shrine or the obelisk.
    Fixture,
}

/// What looks need to know of one square on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SquareInfo {
    pub(crate) ground: SquareKind,
    pub(crate) in_sight: bool,
    /// Something that must stay readable is here: the hero, a creature, an item or a fixture.
    pub(crate) has_foreground: bool,
    /// A wall is next to it, diagonals aside.
    pub(crate) by_wall: bool,
    /// Its light is even, so whatever stands on it is paled and the ground is hardly darkened.
    pub(crate) evenly_lit: bool,
    /// How thick the noise on it is, at the edge of what is known.
    pub(crate) noise: u8,
    /// How much of the hero's light reaches it.
    pub(crate) torchlight: u8,
    /// How deep the water on it is.
    pub(crate) water: u8,
    /// Which of the backdrop's letters is its own.
    pub(crate) letter: Option<u16>,
}

impl SquareInfo {
    #[inline]
    pub(crate) fn is_dry_floor(self) -> bool {
        self.ground == SquareKind::Floor && self.water == 0
    }
}

/// The paper, the floors' and walls' letters, and the scenery of one view.
#[derive(Clone, Debug, Default)]
pub(crate) struct Backdrop {
    view: View,
    tiles: Vec<SquareInfo, { GridSize::MAX_CELLS }>,
    papers: Vec<Paper, { GridSize::MAX_CELLS }>,
    letters: Vec<Letter, MAX_LETTERS>,
    scenery: usize,
    rippling: Vec<Pos, MAX_WET>,
    /// The walls, each with its place among the tiles.
    walls: Vec<(Pos, u16), { GridSize::MAX_CELLS }>,
    /// For each row, a bit for each column that has some foreground.
    foreground: Vec<u128, { GridSize::MAX_SIDE as usize }>,
}

impl Backdrop {
    /// Starts again. Every square of `view` is then [added](Self::add) in reading order.
    pub(crate) fn reset(&mut self, view: View) {
        self.view = view;
        self.tiles.clear();
        self.papers.clear();
        self.letters.clear();
        self.scenery = 0;
        self.rippling.clear();
        self.walls.clear();
        self.foreground.clear();
    }

    /// Squares past the largest grid could not be shown anyway, and are left dark.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        square: Pos,
        mut tile: SquareInfo,
        paper: Paper,
        letter: Option<Letter>,
    ) {
        if let Some(letter) = letter {
            tile.letter = self.letters.push(letter).ok().map(|()| self.letters.len() as u16 - 1);
        }
        if tile.has_foreground {
            let columns = self.view.viewport.columns.max(1) as usize;
            self.mark_foreground(self.tiles.len() % columns, self.tiles.len() / columns);
        }
        let index = self.tiles.len() as u16;
        if self.tiles.push(tile).is_ok() && tile.ground == SquareKind::Wall {
            self.walls.push((square, index)).ok();
        }
        self.papers.push(paper).ok();
    }

    fn mark_foreground(&mut self, column: usize, row: usize) {
        self.foreground.resize(self.foreground.len().max(row + 1), 0).ok();
        self.foreground.get_mut(row).into_iter().for_each(|bits| *bits |= 1 << column);
    }

    /// Whether any square of a rectangle has some foreground.
    #[inline]
    pub(crate) fn has_foreground_in(&self, squares: Rect) -> bool {
        let shown = self.view.squares();
        let (top, foot) = ((squares.top - shown.top).max(0), squares.bottom - shown.top + 1);
        let rows = &self.foreground[..self.foreground.len().min(foot.max(0) as usize)];
        let before = |x: i16| (1u128 << (x - shown.left).clamp(0, GridSize::MAX_SIDE)) - 1;
        let is_within = |&bits: &u128| {
            bits != 0 && bits & before(squares.right + 1) & !before(squares.left) != 0
        };
        rows.get(top as usize..).is_some_and(|rows| rows.iter().any(is_within))
    }

    /// Scenery beyond its share is left out, so that every square has room for its letter.
    pub(crate) fn add_scenery(&mut self, letter: Letter) {
        debug_assert_ne!(letter.layer, Layer::Square);
        if self.scenery < MAX_SCENERY {
            self.scenery += 1;
            self.letters.push(letter).ok();
        }
    }

    pub(crate) fn add_rippling(&mut self, square: Pos) {
        self.rippling.push(square).ok();
    }

    pub(crate) const fn view(&self) -> View {
        self.view
    }

    /// The wet squares that are seen to move.
    pub(crate) fn rippling(&self) -> &[Pos] {
        &self.rippling
    }

    pub(crate) fn letter_count(&self) -> usize {
        self.letters.len()
    }

    #[inline]
    pub(crate) fn tile(&self, square: Pos) -> SquareInfo {
        self.view.index(square).and_then(|index| self.tiles.get(index)).copied().unwrap_or_default()
    }

    /// Every square, in reading order.
    #[inline]
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Pos, &SquareInfo)> {
        let shown = self.view.squares();
        let mut next = Pos::new(shown.left, shown.top);
        self.tiles.iter().map(move |tile| {
            let square = next;
            next = if square.x < shown.right {
                Pos::new(square.x + 1, square.y)
            } else {
                Pos::new(shown.left, square.y + 1)
            };
            (square, tile)
        })
    }

    /// The walls, in reading order.
    #[inline]
    pub(crate) fn walls(&self) -> impl Iterator<Item = (Pos, &SquareInfo)> {
        self.walls.iter().map(|&(square, index)| (square, &self.tiles[usize::from(index)]))
    }

    /// The squares that have some foreground, in reading order.
    pub(crate) fn foreground(&self) -> impl Iterator<Item = Pos> {
        let shown = self.view.squares();
        self.foreground.iter().zip(shown.top..).flat_map(move |(&bits, y)| {
            let rest = |bits: &u128| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            core::iter::successors(Some(bits).filter(|&bits| bits != 0), rest)
                .map(move |bits| Pos::new(shown.left + bits.trailing_zeros() as i16, y))
        })
    }

    /// The squares of each row.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[SquareInfo]> {
        self.tiles.chunks(self.view.viewport.columns.max(1) as usize)
    }

    pub(super) fn lay(&self, map: &mut MapLayer) {
        let area = self.view.viewport;
        for (row, papers) in (area.row..).zip(self.papers.chunks(area.columns.max(1) as usize)) {
            map.row_mut(area.column, row).iter_mut().zip(papers).for_each(|(to, from)| *to = *from);
        }
        self.letters.iter().for_each(|&letter| map.push(letter));
    }
}
