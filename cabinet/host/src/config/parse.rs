//! From TOML text to a [`Config`], with the line of any mistake.

use naqbu_text::Undecodable;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::advice::{syntax_mistake, unknown_key, unknown_section};
use super::keys::{ANALOGUE_OFF, ANALOGUE_ON, KEYS, canonical};
use super::{Analogue, Config, ConfigError, ConfigFile};

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

impl ConfigFile {
    pub(super) fn parse_toml(&self, text: &str) -> Result<Config, ConfigError> {
        let text = text.lines().map(fix_common_typing).collect::<Vec<_>>().join("\n");
        if let Some(line) = Undecodable::line_in_toml(&text) {
            return Err(self.mistake(line, Undecodable));
        }
        let line_at = |offset| naqbu_text::line_at(&text, offset);
        let document = DeTable::parse(&text).map_err(|error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let so_far: Vec<_> = text.lines().take(line).collect();
            let plainly = so_far.split_last().and_then(|(last, above)| syntax_mistake(last, above));
            self.mistake(line, plainly.as_deref().unwrap_or(error.message()))
        })?;

        let mut config = Config::default();
        for (heading, contents) in in_file_order(document.get_ref()) {
            let at_heading = |cause| self.mistake(line_at(heading.span().start), cause);
            let section = canonical(heading.get_ref());
            let known = KEYS.iter().any(|key| key.section == section);
            let entries = match contents.get_ref().as_table() {
                Some(entries) if known => entries,
                Some(_) => return Err(at_heading(unknown_section(&section))),
                None if known => {
                    return Err(at_heading(format!("write the section as [{section}]")));
                }
                None => return Err(at_heading(unknown_key(&section, None))),
            };
            for (name, value) in in_file_order(entries) {
                let line = line_at(name.span().start);
                set(&mut config, &section, &canonical(name.get_ref()), value.get_ref(), line)
                    .map_err(|cause| self.mistake(line, cause))?;
            }
        }
        self.check_analogue(&config)?;
        Ok(config)
    }

    fn check_analogue(&self, config: &Config) -> Result<(), ConfigError> {
        let Analogue { on_percent: on, off_percent: off } = config.controls.analogue;
        let line = config.line_of(ANALOGUE_ON).max(config.line_of(ANALOGUE_OFF)).unwrap_or(1);
        let cause = format!("`{ANALOGUE_OFF}` ({off}) must be less than `{ANALOGUE_ON}` ({on})");
        if off < on { Ok(()) } else { Err(self.mistake(line, cause)) }
    }
}

/// Corrects what TOML forbids but can only mean one thing: curly quotes, and `True` or `FALSE`.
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
    let key = KEYS.iter().find(|key| key.section == section && key.name == name);
    let key = key.ok_or_else(|| unknown_key(name, Some(section)))?;
    if let Some(first) = config.line_of(name) {
        return Err(format!("`{name}` is already set on line {first}"));
    }
    let list = (key.value)(config).list_form();
    let text = match (value, &list) {
        (DeValue::Array(items), Some(list)) => {
            let items: Option<Vec<_>> = items.iter().map(|it| scalar_text(it.get_ref())).collect();
            items.map(|items| items.join(list.separator))
        }
        _ => scalar_text(value),
    };
    let wanted = list.map_or("a single value".into(), |list| format!("a list of {}", list.items));
    let text =
        text.ok_or_else(|| format!("`{name}` takes {wanted}, not this {}", value.type_str()))?;
    (key.value)(config).set(name, &text)?;
    config.texts.settings.insert(key.name, (line, text));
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
        DeValue::Datetime(time) if time.date.is_none() => time.to_string(),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}
