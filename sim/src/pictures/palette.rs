//! A few colours to stand for all those in an animation, found by splitting them at their means.

use std::collections::BTreeMap;

use crate::picture::Picture;

type Colour = [u8; 3];
/// Colours, each with its weight.
type Group = Vec<(Colour, f64)>;

pub struct Palette {
    pub colours: Vec<Colour>,
    indices: BTreeMap<Colour, u8>,
}

impl Palette {
    pub fn of(frames: &[Picture], most_colours: u8) -> Self {
        let mut counts = BTreeMap::<Colour, f64>::new();
        for &pixel in frames.iter().flat_map(|frame| &frame.pixels) {
            *counts.entry(coarse(pixel)).or_default() += 1.0;
        }
        // The square root keeps the colours of small things, such as the hero.
        let all = counts.into_iter().map(|(colour, count)| (colour, count.sqrt())).collect();
        let mut groups: Vec<Group> = vec![all];
        while groups.len() < most_colours.into() {
            let choices = (0..groups.len()).flat_map(|group| (0..3).map(move |it| (group, it)));
            let rated =
                choices.map(|(group, channel)| (spread(&groups[group], channel), group, channel));
            let widest = rated.max_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, group, channel)) = widest.filter(|widest| widest.0 > 1.0) else { break };
            let (middle, group) = (mean(&groups[group], channel), groups.swap_remove(group));
            let (low, high) =
                group.into_iter().partition(|(it, _)| f64::from(it[channel]) < middle);
            groups.extend([low, high]);
        }
        let colour = |group| [0, 1, 2].map(|channel| mean(group, channel).round() as u8);
        let members = groups
            .iter()
            .zip(0..)
            .flat_map(|(group, index)| group.iter().map(move |it| (it.0, index)));
        Self { colours: groups.iter().map(colour).collect(), indices: members.collect() }
    }

    /// The pixel must be one of the frames'.
    pub fn index_of(&self, pixel: Colour) -> u8 {
        self.indices[&coarse(pixel)]
    }
}

fn coarse(pixel: Colour) -> Colour {
    pixel.map(|channel| channel & 0b1111_1100)
}

fn mean(group: &Group, channel: usize) -> f64 {
    let total: f64 = group.iter().map(|(colour, weight)| f64::from(colour[channel]) * weight).sum();
    total / group.iter().map(|(_, weight)| weight).sum::<f64>()
}

fn spread(group: &Group, channel: usize) -> f64 {
    let middle = mean(group, channel);
    group.iter().map(|(it, weight)| (f64::from(it[channel]) - middle).powi(2) * weight).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Size;

    #[test]
    fn near_colours_share_an_entry_and_a_rare_bright_one_keeps_its_own() {
        let mut pixels = [[0, 0, 40], [0, 0, 48]].repeat(500);
        pixels.push([252, 0, 0]);
        let palette = Palette::of(&[Picture { size: Size::new(1001, 1), pixels }], 2);
        let shown = |pixel| palette.colours[usize::from(palette.index_of(pixel))];
        assert_eq!(
            [[0, 0, 40], [0, 0, 48], [252, 0, 0]].map(shown),
            [[0, 0, 44], [0, 0, 44], [252, 0, 0]]
        );
    }
}
