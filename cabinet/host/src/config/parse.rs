//! From TOML text to a [`Config`], with the line of any mistake.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Config;
use super::keys::{ANALOGUE_OFF, ANALOGUE_ON, KEYS};
use crate::text_file::{Mistake, nearest};

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

pub(super) fn parse(text: &str) -> Result<Config, Mistake> {
    let text = text.lines().map(tidy).collect::<Vec<_>>().join("\n");
    let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let document = DeTable::parse(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let plainly = text.lines().nth(line - 1).and_then(slip);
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
            None => return Err(at_heading(unknown_key(&section))),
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
fn tidy(line: &str) -> String {
    let line = line.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let Some((name, rest)) = line.split_once('=') else { return line };
    let value = rest.split('#').next().unwrap_or(rest).trim().to_ascii_lowercase();
    if matches!(&*value, "true" | "false") { format!("{name}= {value}") } else { line }
}

/// The common slips in a line that TOML refuses. The value is never repeated, as it may be a secret.
fn slip(line: &str) -> Option<String> {
    let line = line.trim();
    if line.starts_with('[') {
        return Some("a section is written once, on its own line, as in [coins]".into());
    }
    let Some((name, value)) = line.split_once('=') else {
        return Some("a line is `key = value`, a [section], or a comment after #".into());
    };
    let name = KEYS.iter().find(|key| key.name == canonical(name))?.name;
    Some(match value.trim().chars().next() {
        _ if DeTable::parse(line).is_ok() => format!("`{name}` is set twice"),
        None | Some('#') => format!("`{name}` has no value"),
        Some('"') if value.contains('\\') => {
            format!("write the value of `{name}` in 'single quotes'")
        }
        Some('"' | '\'') => format!("the value of `{name}` must end at its closing quote"),
        Some(_) => {
            format!("the value of `{name}` needs \"quotes\", unless it is a number, true or false")
        }
    })
}

pub(super) fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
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
    let index = index.ok_or_else(|| unknown_key(name))?;
    if let Some(first) = config.line_of(name) {
        return Err(format!("`{name}` is already set on line {first}"));
    }
    let text = spelling(value)
        .ok_or_else(|| format!("`{name}` takes a single value, not this {}", value.type_str()))?;
    let field = (KEYS[index].value)(config);
    let found = if field.may_be_secret() { String::new() } else { format!(", not {text:?}") };
    field.set(&text).map_err(|wanted| format!("`{name}` must be {wanted}{found}"))?;
    config.lines.push((index, line));
    Ok(())
}

/// A scalar as plain text, so that `8`, `8.0` and `" 8 "` read alike.
fn spelling(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.trim().to_owned(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().trim_end_matches(".0").to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}

fn unknown_section(section: &str) -> String {
    let suggestion = nearest(section, KEYS.iter().map(|key| key.section)).unwrap_or_default();
    format!("there is no section [{section}]; the nearest is [{suggestion}]")
}

fn unknown_key(name: &str) -> String {
    let names = || KEYS.iter().map(|key| key.name);
    let shares_a_word =
        |key: &&str| key.split('_').any(|word| name.split('_').any(|it| it == word));
    let suggestion = nearest(name, names().filter(shares_a_word))
        .or_else(|| nearest(name, names()))
        .unwrap_or_default();
    let section = KEYS.iter().find(|key| key.name == suggestion).map_or("", |key| key.section);
    if suggestion == name {
        format!("`{name}` belongs under [{section}]")
    } else {
        format!("there is no key `{name}`; the nearest is `{suggestion}` under [{section}]")
    }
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
