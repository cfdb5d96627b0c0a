//! Which squares lie at the foot of a known wall.

use naqbu_rules::{Game, MAP_HEIGHT, MAP_WIDTH, Pos, Rect, Terrain};

/// The map's rows, and one beyond each edge.
const ROWS: usize = MAP_HEIGHT as usize + 2;
const _: () = assert!(MAP_WIDTH as u32 + 2 <= u128::BITS);

/// A bit a square, starting one square off the map. Each square is then asked about once, and not
/// by each of its neighbours.
pub(super) struct WallFeet([u128; ROWS]);

impl WallFeet {
    pub(super) fn within(area: Rect, game: &Game) -> Self {
        let (mut rows, area) = ([0; ROWS], area.grown(1));
        for y in area.top.max(0)..area.bottom.min(MAP_HEIGHT - 1) + 1 {
            let mut walls = 0_u128;
            for x in area.left.max(0)..area.right.min(MAP_WIDTH - 1) + 1 {
                if let Some(Terrain::Wall | Terrain::Building(_)) = game.terrain(Pos::new(x, y)) {
                    walls |= 2 << x;
                }
            }
            let above = y as usize;
            rows[above] |= walls;
            rows[above + 1] |= walls << 1 | walls >> 1;
            rows[above + 2] |= walls;
        }
        Self(rows)
    }

    /// Whether a wall is north, east, south or west of a square in the area.
    pub(super) fn contains(&self, pos: Pos) -> bool {
        let row = self.0.get((pos.y + 1) as usize);
        row.and_then(|row| row.checked_shr((pos.x + 1) as u32)).is_some_and(|bits| bits & 1 == 1)
    }
}
