//! The rules, tested through their public interface. Figures written here are the original game's;
//! open ones are read from `tuning`. `NAQBU_FULL=1` runs the full counts.

mod deep;
mod enki;
mod flood;
mod floors;
mod gear;
mod gods;
mod heirs;
mod hero;
mod incantations;
mod items;
mod knowledge;
mod loot;
mod monsters;
mod navigation;
mod properties;
mod services;
mod shops;
mod shrines;
mod support;
mod tables;
mod wonders;
