//! Who stands behind each door.

use naqbu_ui::picture::Picture;

/// Smiling, in a fleece.
#[rustfmt::skip]
pub(super) const GROCER: Picture = Picture(&[
    ".........",
    "......www",
    "....wwwWw",
    "...wwWwww",
    "...cccccc",
    "...kkssss",
    "...ksKKss",
    "..SksEess",
    "..Sksssss",
    "...SosssS",
    "...SsSsss",
    "....ssSww",
    ".....ssSS",
    "......SSs",
    "...wwwsss",
    ".wwWwwwss",
    "wWwwWcccc",
    "wwWwwcCcC",
]);

#[rustfmt::skip]
pub(super) const ARMORER: Picture = Picture(&[
    "........r",
    ".......rr",
    "......mmm",
    "....mmmmm",
    "...mmmmmm",
    "...MyMyMy",
    "...Mkksmm",
    "...MsEekm",
    "...Mssssm",
    "...MkssSS",
    "...Mkkkkk",
    "....kkkSS",
    "....kKkkk",
    ".mm.kkKkK",
    "mmmmckkkk",
    "mMMmcckKk",
    "MccMcCckk",
    "ccCcCcCcc",
]);

#[rustfmt::skip]
pub(super) const SMITH: Picture = Picture(&[
    ".........",
    "......kkk",
    "....kkKkk",
    "...kkkkKk",
    "...cccccc",
    "..cCsssss",
    "..c.kkkss",
    "...SsEess",
    "...SSssss",
    "....kssSS",
    "....kkkkk",
    "....kKkww",
    "..ss.kkkk",
    ".sssNNkKk",
    "ssssNNSkk",
    "sSssNNNNN",
    "yySsNnNNN",
    "ssS.NNNNy",
]);

#[rustfmt::skip]
pub(super) const PRIESTESS: Picture = Picture(&[
    "........y",
    "......y.y",
    "....wwwww",
    "...wwwwww",
    "..yYyYyYy",
    "..kkkkkks",
    "..kksssss",
    "..kKsEess",
    "..kksssss",
    "..kKssssS",
    "..yksssss",
    "..kkSsssr",
    "..kK.Ssss",
    "..kk..SSS",
    ".wkKwByBy",
    "wwwwwwwBy",
    "WWWWWWWWW",
    "wwwwwwwww",
]);

#[rustfmt::skip]
pub(super) const PERFUMER: Picture = Picture(&[
    ".......kk",
    "......kKk",
    "..o..kkkk",
    ".oyokkKkk",
    "..okkkkkk",
    "...kkkkss",
    "..kksKKss",
    "..kksEess",
    "..kksssss",
    "..yksrssS",
    ".y.ysssss",
    "..y.Sssrr",
    ".....Ssss",
    "......SSS",
    "..cccysss",
    ".ccCccyyy",
    "cccCccccb",
    "ccCcccCcc",
]);

#[rustfmt::skip]
pub(super) const MERCHANT: Picture = Picture(&[
    ".....cccc",
    ".....cCcy",
    ".....cccc",
    "....ccCcc",
    "...yyyyyy",
    "...kkssss",
    "...kskkss",
    "...ksEeks",
    "..yksssss",
    "..ykssSSS",
    "...kkssss",
    "...kKkwyw",
    "....kkkkk",
    "..cckKkKk",
    ".cccykkkk",
    "ccCccyKkK",
    "ccCcccykk",
    "cCccCccyy",
]);

/// A reed house, with its fire lit.
#[rustfmt::skip]
pub(super) const HEARTH: Picture = Picture(&[
    ".........",
    ".......nn",
    ".....nnNn",
    "...nnNnnn",
    "..nNnnNNN",
    ".nnnNNyNy",
    ".nNnNyNyN",
    "nnnnNNNNN",
    "nNnccCccC",
    "nnnNNkkkk",
    "nNnNkkkkk",
    "nnnNkkkko",
    "nNnNkkkoo",
    "nnnNkkkoy",
    "nNnNkkooy",
    "nnnNkkoyw",
    "nNnNkNnNn",
    "CcCcCcCcC",
]);

#[rustfmt::skip]
pub(super) const BANKER: Picture = Picture(&[
    ".........",
    ".....BBBB",
    "....BBBBB",
    "....ByBBy",
    "...yyyyyy",
    "...Wsssss",
    "...WsWWss",
    "...WsEess",
    "...Wsssss",
    "...WWssSS",
    "...WwWWWW",
    "....WwWSS",
    "....wWwWw",
    "..BB.wWwW",
    ".BBBBywWw",
    "BBcBBBnnn",
    "BBcBssnNn",
    "BBcBsSnnN",
]);

/// Only eyes and fingers show.
#[rustfmt::skip]
pub(super) const CURTAIN: Picture = Picture(&[
    "YyYyYyYyY",
    "cCccCccCc",
    "cCccCccCk",
    "cCccCcckk",
    "cCccCckkk",
    "cCccCkkkk",
    "cCcckkkkk",
    "cCcckEekk",
    "cCcckkkkk",
    "cCccCkkkk",
    "cCccCskkk",
    "cCccsskkk",
    "cCccCsckk",
    "cCccCccCk",
    "cCccCccCk",
    "cCccCccCk",
    "cCccCccCc",
    "yYyYyYyYy",
]);

#[rustfmt::skip]
pub(super) const ENCHANTER: Picture = Picture(&[
    "........c",
    ".b.....cc",
    "......ccy",
    "b....cccc",
    "....ccCcc",
    "...ccCkkk",
    "..ccCkkkk",
    "..ccCkEek",
    "..cCkkkkk",
    "..cCkkSSs",
    "..cCkSsss",
    "..ccCkSSk",
    "...ccCkSs",
    "..ccccCkk",
    ".ccCcccCb",
    "ccCccssbw",
    "ccCcCssbw",
    "cCccCcccb",
]);

#[rustfmt::skip]
pub(super) const SAGE: Picture = Picture(&[
    ".........",
    "......ccc",
    "....ccCcy",
    "...cccccc",
    "...CcCcCc",
    "...wsssss",
    "..wwwwwss",
    "..wwsEess",
    "..wWsssss",
    "..wwSssSS",
    "...wwwwww",
    "...wWwwSS",
    "...wwWwww",
    "..ccwwWww",
    ".cccwWwwW",
    "ccCccwwWw",
    "ccCcccwww",
    "cCccyccww",
]);
