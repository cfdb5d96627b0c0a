//! A round number to aim for, when there is no name to beat.

use naqbu_rules::Points;

/// The next of 5,000, 10,000, 20,000, 50,000 and so on.
pub(crate) fn next_goal(points: Points) -> Points {
    let mut goals =
        (3..9).flat_map(|power| [5, 10, 20].map(|lead| Points(lead * 10u32.pow(power))));
    goals.find(|&goal| goal > points).unwrap_or(Points(u32::MAX))
}
