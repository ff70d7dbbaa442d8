//! A demo's settings, and the values that `--set` gives them.

use std::ops::RangeInclusive;

pub struct Setting {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    /// With no default, the setting is off until it is given.
    Number { range: RangeInclusive<u32>, default: Option<u32> },
    /// The first is the default.
    Choice(&'static [&'static str]),
}

/// The values that were given, each a number or the position of a choice.
pub struct Settings(Vec<(&'static str, u32)>);

impl Setting {
    pub fn describe(&self) -> String {
        let default = match &self.kind {
            Kind::Number { default, .. } => {
                default.map_or("off".into(), |number| number.to_string())
            }
            Kind::Choice(choices) => choices[0].into(),
        };
        format!("{} ({}; default: {default})", self.about, self.valid_values())
    }

    fn valid_values(&self) -> String {
        match &self.kind {
            Kind::Number { range, .. } => format!("{} to {}", range.start(), range.end()),
            Kind::Choice(choices) => choices.join(" or "),
        }
    }

    fn parse(&self, text: &str) -> Option<u32> {
        match &self.kind {
            Kind::Number { range, .. } => text.parse().ok().filter(|number| range.contains(number)),
            Kind::Choice(choices) => (0..)
                .zip(*choices)
                .find(|(_, choice)| choice.eq_ignore_ascii_case(text))
                .map(|(n, _)| n),
        }
    }
}

impl Settings {
    /// Checks each `KEY=VALUE` against the `known` settings of `demo`.
    pub fn parse(demo: &str, known: &[Setting], assignments: &[String]) -> Result<Self, String> {
        let assign = |assignment: &String| {
            let (name, text) = assignment.split_once('=').unwrap_or((assignment, ""));
            let (name, text) = (name.trim(), text.trim());
            let Some(setting) = known.iter().find(|known| known.name.eq_ignore_ascii_case(name))
            else {
                let names: Vec<_> = known.iter().map(|setting| setting.name).collect();
                let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                return Err(format!("--set: unknown setting {name:?}; {demo} has {names}"));
            };
            let valid = setting.valid_values();
            let value = setting.parse(text);
            Ok((
                setting.name,
                value.ok_or(format!("--set {name}=VALUE: expected {valid}, found {text:?}"))?,
            ))
        };
        assignments.iter().map(assign).collect::<Result<_, _>>().map(Self)
    }

    /// The value that was given last, or else the default.
    pub fn get(&self, setting: &Setting) -> Option<u32> {
        let given = self.0.iter().rev().find(|(name, _)| *name == setting.name);
        given.map(|&(_, value)| value).or(match setting.kind {
            Kind::Number { default, .. } => default,
            Kind::Choice(_) => Some(0),
        })
    }

    /// The word chosen for a `Choice`.
    pub fn choice(&self, setting: &Setting) -> Option<&'static str> {
        let Kind::Choice(choices) = setting.kind else { return None };
        self.get(setting).map(|position| choices[position as usize])
    }
}
