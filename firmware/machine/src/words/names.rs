//! Names for guests, made from parts that sound at home in Sumer.

use naqbu_rules::Name;
use naqbu_ui::text::Line;

const OPENINGS: [&str; 24] = [
    "Ur", "Lu", "En", "Nin", "Amar", "Shul", "Ibbi", "Naram", "Warad", "Ilu", "Bel", "Ku", "Sin",
    "Ea", "Mes", "Dumu", "Ama", "Geme", "Puzur", "Iddin", "Nur", "Rim", "Etel", "Zimri",
];
const ENDINGS: [&str; 24] = [
    "nammu", "gal", "sina", "utu", "bani", "ili", "lim", "dada", "meru", "gina", "baba", "tum",
    "kalla", "nanna", "zaba", "marra", "lugal", "dan", "sagga", "mah", "nigin", "shara", "belti",
    "hegal",
];

/// The name that this number stands for.
pub fn suggest(roll: u64) -> Name {
    let opening = OPENINGS[(roll % OPENINGS.len() as u64) as usize];
    let ending = ENDINGS[((roll >> 32) % ENDINGS.len() as u64) as usize];
    Name::new(&Line::of(format_args!("{opening}{ending}"))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pairing_is_a_name() {
        for opening in OPENINGS {
            for ending in ENDINGS {
                assert!(Name::new(&format!("{opening}{ending}")).is_ok(), "{opening}{ending}");
            }
        }
    }
}
