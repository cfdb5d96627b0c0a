//! Text for the firmware, which has no heap.

pub(crate) fn cut_to_fit<const N: usize>(text: impl ToString) -> heapless::String<N> {
    let text = text.to_string();
    text[..text.floor_char_boundary(N)].try_into().unwrap_or_default()
}
