//! CSS values that usvg cannot read: variables and modern colours.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use color::{AlphaColor, HueDirection, Rgba8, Srgb, parse_color, parse_color_prefix};
use cssparser::{Parser, Token};

use super::css::{Declaration, block_text, split_list};

/// Variables can refer to each other in circles, or double in size at each step.
const MAX_FUNCTIONS: usize = 100;
const MAX_LENGTH: usize = 1 << 16;

/// Values of a paint that are not colours, and that usvg reads as they are.
const PAINT_KEYWORDS: [&str; 5] =
    ["none", "inherit", "currentColor", "context-fill", "context-stroke"];

/// The variables that one element declares, and those that it inherits.
#[derive(Default)]
pub(super) struct Variables<'a> {
    own: HashMap<Cow<'a, str>, &'a str>,
    inherited: Option<Rc<Variables<'a>>>,
}

impl<'a> Variables<'a> {
    /// The variables of a child element that has these declarations.
    pub fn for_child(self: &Rc<Self>, declarations: &[Declaration<'a>]) -> Rc<Self> {
        let own: HashMap<_, _> = declarations
            .iter()
            .filter(|declaration| declaration.name.starts_with("--"))
            .map(|declaration| (declaration.name.clone(), declaration.value))
            .collect();
        if own.is_empty() {
            self.clone()
        } else {
            Rc::new(Self { own, inherited: Some(self.clone()) })
        }
    }

    /// A value without its comments, and with each `var()` and `light-dark()` replaced. `None` if it
    /// needs a variable that is not defined.
    pub fn expand(&self, value: &str) -> Option<String> {
        if !value.contains(['(', '/']) {
            return Some(value.into());
        }
        self.expand_within(value, &mut 0)
    }

    fn expand_within(&self, value: &str, functions: &mut usize) -> Option<String> {
        let mut parser = Parser::new(value);
        let mut expanded = String::new();
        while expanded.len() < MAX_LENGTH && *functions < MAX_FUNCTIONS {
            let start = parser.position();
            match parser.next_including_whitespace_and_comments().cloned() {
                Err(_) => return Some(expanded.trim().into()),
                Ok(Token::Comment(_)) => expanded.push(' '),
                Ok(Token::Function(name)) => {
                    *functions += 1;
                    expanded += &self.call(&name, block_text(&mut parser), functions)?;
                }
                Ok(_) => expanded += parser.slice_from(start),
            }
        }
        None
    }

    fn call(&self, name: &str, arguments: &str, functions: &mut usize) -> Option<String> {
        match name.to_ascii_lowercase().as_str() {
            "var" => {
                let (variable, fallback) = arguments.split_once(',').unzip();
                let value = self.value_of(variable.unwrap_or(arguments).trim(), functions);
                value.or_else(|| self.expand_within(fallback?, functions))
            }
            // Browsers are light by default.
            "light-dark" => self.expand_within(split_list(arguments)[0], functions),
            _ => Some(format!("{name}({})", self.expand_within(arguments, functions)?)),
        }
    }

    fn value_of(&self, variable: &str, functions: &mut usize) -> Option<String> {
        match self.own.get(variable) {
            Some(value) => self.expand_within(value, functions),
            None => self.inherited.as_ref()?.value_of(variable, functions),
        }
    }
}

/// A colour or other paint in a form that usvg reads, unless it cannot be read at all.
pub(super) fn plain_paint(value: &str) -> Option<String> {
    if let Some(keyword) = PAINT_KEYWORDS.iter().find(|word| word.eq_ignore_ascii_case(value)) {
        return Some(keyword.to_string());
    }
    if value == "unset" {
        return Some("inherit".into());
    }
    if value.starts_with("url(") {
        let is_local = matches!(svgtypes::Paint::from_str(value), Ok(svgtypes::Paint::FuncIRI(..)));
        return is_local.then(|| value.into());
    }
    let Rgba8 { r, g, b, a } = read_color(value)?.to_rgba8();
    Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
}

fn read_color(value: &str) -> Option<AlphaColor<Srgb>> {
    match value.strip_prefix("color-mix(") {
        Some(rest) => read_mix(rest.strip_suffix(')')?),
        // SVG 1.1 lets a colour for print follow the one for screens.
        None => Some(parse_color_prefix(value).ok()?.1.to_alpha_color()),
    }
}

/// Mixes two colours in sRGB, whichever space is named. The beam shows only the hue of the result.
fn read_mix(arguments: &str) -> Option<AlphaColor<Srgb>> {
    let [.., first, second] = split_list(arguments)[..] else { return None };
    let (first, first_share) = read_ingredient(first)?;
    let (second, second_share) = read_ingredient(second)?;
    let share = match (first_share, second_share) {
        (Some(first), Some(second)) => second / (first + second),
        (Some(first), None) => 1.0 - first,
        (None, second) => second.unwrap_or(0.5),
    };
    Some(first.lerp(second, share, HueDirection::default()))
}

/// A colour, and the percentage after it as a share of 1.
fn read_ingredient(text: &str) -> Option<(AlphaColor<Srgb>, Option<f32>)> {
    let (color, percent) = text.strip_suffix('%').and_then(|text| text.rsplit_once(' ')).unzip();
    let share = percent.and_then(|percent| percent.parse::<f32>().ok()).map(|share| share / 100.0);
    Some((parse_color(color.unwrap_or(text)).ok()?.to_alpha_color(), share))
}
