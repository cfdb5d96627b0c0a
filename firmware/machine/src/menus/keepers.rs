//! Each door's keeper, colour and turning object.

use naqbu_looks::{Object, trade_colour};
use naqbu_render::colour::hex;
use naqbu_rules::{Building, ItemKind, ItemView};
use naqbu_ui::shopfront::Shopfront;

use super::belongings::object_of;
use super::portraits::*;

/// The item in focus turns there, or with none the mark of the trade.
pub(super) fn shopfront(building: Building, in_focus: Option<ItemView>) -> Shopfront {
    use ItemKind::*;
    use Object::{Gold, Known, UnknownScroll};
    #[rustfmt::skip]
    let (keeper, cloth, mark, greeting) = match building {
        Building::GeneralStore => (&GROCER, 0xd08428, Known(Ration), "Bread and a light, friend. Never go down without them."),
        Building::Armory => (&ARMORER, 0x3c80c8, Known(FullPlate), "Wear it or leave it. Dents are your own affair."),
        Building::Weaponsmith => (&SMITH, 0xd84424, Known(PasuAxe), "Still warm from the forge. Mind your fingers."),
        Building::Temple => (&PRIESTESS, 0xb8b090, Known(CureCritical), "Come in whole or in pieces. All are welcome."),
        Building::AlchemyShop => (&PERFUMER, 0x28b058, Known(Speed), "Twice distilled. Sniff first, then pay."),
        Building::MagicShop => (&MERCHANT, 0xa040d8, Known(LightningBolts), "Finest quality! Nobody has ever complained."),
        Building::Home => (&HEARTH, 0xd85880, Known(Lantern), "We have kept the fire in for you."),
        Building::Bank => (&BANKER, 0xd8b810, Gold, "Every shekel is written in clay."),
        Building::BlackMarket => (&CURTAIN, 0x785088, Known(AnbarBlade), "No names, and no questions."),
        Building::Guild => (&ENCHANTER, 0x18b0c0, Known(EnchantWeapon), "Good bronze can still be taught a word or two."),
        Building::Sage => (&SAGE, 0x5058e0, UnknownScroll, "Everything has a name. Most cost extra."),
    };
    let sign = trade_colour(building);
    let object = in_focus.map_or((mark, sign), object_of);
    Shopfront { sign, cloth: hex(cloth), keeper, greeting, object }
}
