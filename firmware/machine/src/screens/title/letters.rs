//! The banner's block letters, and the box-drawing shadow that is worked out from their outline.

/// A set of letters of one size, each as its rows.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    /// A letter's cells, without its shadow.
    pub width: i16,
    pub height: i16,
    /// From one letter to the next.
    pub pitch: i16,
    shapes: &'static [(char, &'static [&'static str])],
}

pub(super) const WIDE: Lettering = Lettering { width: 11, height: 7, pitch: 14, shapes: &SHAPES };
pub(super) const NARROW: Lettering =
    Lettering { width: 7, height: 5, pitch: 8, shapes: &NARROW_SHAPES };

#[rustfmt::skip]
const SHAPES: [(char, &[&str]); 9] = [
    ('N', &["####    ###", "#####   ###", "######  ###", "### ### ###", "###  ######", "###   #####", "###    ####"]),
    ('A', &["  #######  ", " ######### ", "###     ###", "###     ###", "###########", "###     ###", "###     ###"]),
    ('Q', &[" ######### ", "###     ###", "###     ###", "###     ###", "###  ## ###", "###   #### ", " ###### ###"]),
    ('B', &["########## ", "###     ###", "###     ###", "#########  ", "###     ###", "###     ###", "########## "]),
    ('U', &["###     ###", "###     ###", "###     ###", "###     ###", "###     ###", "####   ####", " ######### "]),
    ('M', &["###     ###", "####   ####", "##### #####", "### ### ###", "###  #  ###", "###     ###", "###     ###"]),
    ('O', &[" ######### ", "###     ###", "###     ###", "###     ###", "###     ###", "###     ###", " ######### "]),
    ('R', &["########## ", "###     ###", "###     ###", "########## ", "###   ###  ", "###    ### ", "###     ###"]),
    ('I', &[" ######### ", "    ###    ", "    ###    ", "    ###    ", "    ###    ", "    ###    ", " ######### "]),
];

#[rustfmt::skip]
const NARROW_SHAPES: [(char, &[&str]); 9] = [
    ('N', &["###  ##", "#### ##", "## ####", "##  ###", "##   ##"]),
    ('A', &[" ##### ", "##   ##", "#######", "##   ##", "##   ##"]),
    ('Q', &[" ##### ", "##   ##", "##   ##", "##  ## ", " ### ##"]),
    ('B', &["###### ", "##   ##", "###### ", "##   ##", "###### "]),
    ('U', &["##   ##", "##   ##", "##   ##", "##   ##", " ##### "]),
    ('M', &["##   ##", "### ###", "## # ##", "##   ##", "##   ##"]),
    ('O', &[" ##### ", "##   ##", "##   ##", "##   ##", " ##### "]),
    ('R', &["###### ", "##   ##", "###### ", "##  ## ", "##   ##"]),
    ('I', &[" ##### ", "  ###  ", "  ###  ", "  ###  ", " ##### "]),
];

/// What one cell of a banner letter holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BannerCell {
    Block,
    Shadow(char),
}

/// The cell at `x`, `y` of a letter; the shadow reaches one column and one row past it.
pub(super) fn cell_of(lettering: Lettering, letter: char, x: i16, y: i16) -> Option<BannerCell> {
    let (_, shape) = lettering.shapes.iter().find(|(name, _)| *name == letter)?;
    let filled = |x: i16, y: i16| {
        (0..lettering.width).contains(&x)
            && (0..lettering.height).contains(&y)
            && shape[y as usize].as_bytes()[x as usize] == b'#'
    };
    if filled(x, y) {
        return Some(BannerCell::Block);
    }
    // The shadow is the outline moved half a cell down and right, so it runs through cell centres.
    let (corner, above, beside) = (filled(x - 1, y - 1), filled(x, y - 1), filled(x - 1, y));
    let (up, left, down, right) = (corner != above, corner != beside, beside, above);
    Some(BannerCell::Shadow(match (up, down, left, right) {
        (true, true, false, false) => '║',
        (false, false, true, true) => '═',
        (false, true, false, true) => '╔',
        (false, true, true, false) => '╗',
        (true, false, false, true) => '╚',
        (true, false, true, false) => '╝',
        (true, true, true, true) => '╬',
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shadow_follows_the_outline() {
        let row = |y| -> String {
            (0..=WIDE.width)
                .map(|x| match cell_of(WIDE, 'I', x, y) {
                    Some(BannerCell::Block) => '█',
                    Some(BannerCell::Shadow(line)) => line,
                    None => ' ',
                })
                .collect()
        };
        assert_eq!([row(0), row(1), row(7)], [" █████████╗ ", " ╚══███╔══╝ ", " ╚════════╝ "]);
    }
}
