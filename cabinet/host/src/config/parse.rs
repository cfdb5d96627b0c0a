//! From TOML text to a [`Config`], with the line of any mistake.

use naqbu_text::Undecodable;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Config;
use super::advice::{syntax_mistake, unknown_key, unknown_section};
use super::keys::{ANALOGUE_OFF, ANALOGUE_ON, KEYS, canonical};

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

/// What is wrong with one line of a file.
#[derive(Debug)]
pub(super) struct Mistake {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

pub(super) fn parse(text: &str) -> Result<Config, Mistake> {
    let text = text.lines().map(fix_common_typing).collect::<Vec<_>>().join("\n");
    if let Some(line) = Undecodable::line_in_toml(&text) {
        return Err(Mistake { line, cause: Undecodable.to_string() });
    }
    let line_at = |offset| naqbu_text::line_at(&text, offset);
    let document = DeTable::parse(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let so_far: Vec<_> = text.lines().take(line).collect();
        let plainly = so_far.split_last().and_then(|(last, above)| syntax_mistake(last, above));
        Mistake { line, cause: plainly.unwrap_or_else(|| error.message().to_owned()) }
    })?;

    let mut config = Config::default();
    for (heading, contents) in in_file_order(document.get_ref()) {
        let at_heading = |cause| Mistake { line: line_at(heading.span().start), cause };
        let section = canonical(heading.get_ref());
        let known = KEYS.iter().any(|key| key.section == section);
        let entries = match contents.get_ref().as_table() {
            Some(entries) if known => entries,
            Some(_) => return Err(at_heading(unknown_section(&section))),
            None if known => return Err(at_heading(format!("write the section as [{section}]"))),
            None => return Err(at_heading(unknown_key(&section, None))),
        };
        for (name, value) in in_file_order(entries) {
            let line = line_at(name.span().start);
            set(&mut config, &section, &canonical(name.get_ref()), value.get_ref(), line)
                .map_err(|cause| Mistake { line, cause })?;
        }
    }
    check_analogue(&config)?;
    Ok(config)
}

/// Mends what TOML forbids but can only mean one thing: curly quotes, and `True` or `FALSE`.
fn fix_common_typing(line: &str) -> String {
    let line = line.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let Some((name, rest)) = line.split_once('=') else { return line };
    let value = rest.split('#').next().unwrap_or(rest).trim().to_ascii_lowercase();
    if matches!(&*value, "true" | "false") { format!("{name}= {value}") } else { line }
}

fn in_file_order<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

fn set(
    config: &mut Config,
    section: &str,
    name: &str,
    value: &DeValue<'_>,
    line: usize,
) -> Result<(), String> {
    let index = KEYS.iter().position(|key| key.section == section && key.name == name);
    let index = index.ok_or_else(|| unknown_key(name, Some(section)))?;
    if let Some(first) = config.line_of(name) {
        return Err(format!("`{name}` is already set on line {first}"));
    }
    let text = scalar_text(value)
        .ok_or_else(|| format!("`{name}` takes a single value, not this {}", value.type_str()))?;
    (KEYS[index].value)(config).set(name, &text)?;
    config.lines.push((index, line));
    config.texts.values.push((index, text));
    Ok(())
}

/// A scalar as plain text, so that `8`, `8.0` and `" 8 "` read alike.
fn scalar_text(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.trim().to_owned(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().trim_end_matches(".0").to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}

fn check_analogue(config: &Config) -> Result<(), Mistake> {
    let super::Analogue { on_percent, off_percent } = config.controls.analogue;
    if off_percent < on_percent {
        return Ok(());
    }
    Err(Mistake {
        line: config.line_of(ANALOGUE_ON).max(config.line_of(ANALOGUE_OFF)).unwrap_or(1),
        cause: format!(
            "`{ANALOGUE_OFF}` ({off_percent}) must be less than `{ANALOGUE_ON}` ({on_percent})"
        ),
    })
}
