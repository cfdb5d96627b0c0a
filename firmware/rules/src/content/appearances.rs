//! What potions and scrolls are called until they are known.

table! {
    /// The color of a potion; its row is the potion's whole name, at most 16 characters.
    PotionColor => &'static str {
        Crimson: "Crimson potion", Amber: "Amber potion", Golden: "Golden potion",
        Green: "Green potion", Turquoise: "Turquoise potion", Lapis: "Lapis potion",
        Violet: "Violet potion", Rose: "Rose potion", Milky: "Milky potion",
        Smoky: "Smoky potion", Muddy: "Muddy potion", Silver: "Silver potion",
    }
}

table! {
    /// The title of a scroll; its row is the scroll's whole name, at most 16 characters.
    ScrollTitle => &'static str {
        AnKi: "Scroll \"AN KI\"", ZiPad: "Scroll \"ZI PAD\"", EnNuru: "Scroll \"EN NURU\"",
        MeLam: "Scroll \"ME LAM\"", KurGal: "Scroll \"KUR GAL\"", DubSar: "Scroll \"DUB SAR\"",
        NamTar: "Scroll \"NAM TAR\"", UdSu: "Scroll \"UD SU\"", GirTab: "Scroll \"GIR TAB\"",
        IgiBar: "Scroll \"IGI BAR\"", MulMul: "Scroll \"MUL MUL\"", KaInim: "Scroll \"KA INIM\"",
    }
}

/// How a potion or scroll looks, which differs from family to family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    /// A potion's color.
    Potion(PotionColor),
    /// A scroll's title.
    Scroll(ScrollTitle),
}

impl Appearance {
    /// What the item is called while unknown.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Potion(color) => color.row(),
            Self::Scroll(title) => title.row(),
        }
    }
}
