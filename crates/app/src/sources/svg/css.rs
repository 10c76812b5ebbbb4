//! Splitting CSS into rules and declarations.

use std::borrow::Cow;

use cssparser::{Delimiter, Delimiters, ParseError, Parser, Token};

use super::omissions::Omissions;

/// How deep blocks such as `@layer` are followed.
const MAX_NESTING: usize = 8;

#[derive(Clone)]
pub(super) struct Declaration<'a> {
    /// In lower case, unless it is a variable's.
    pub name: Cow<'a, str>,
    pub value: &'a str,
    pub is_important: bool,
}

pub(super) struct Rule<'a> {
    pub selectors: Vec<&'a str>,
    pub declarations: Vec<Declaration<'a>>,
}

/// The rules of a style sheet that apply to a still picture on any screen.
pub(super) fn rules<'a>(sheet: &'a str, omissions: &mut Omissions) -> Vec<Rule<'a>> {
    let mut rules = Vec::new();
    add_rules(sheet, 0, &mut rules, omissions);
    rules
}

fn add_rules<'a>(
    sheet: &'a str,
    depth: usize,
    rules: &mut Vec<Rule<'a>>,
    omissions: &mut Omissions,
) {
    let mut parser = Parser::new(sheet);
    while !parser.is_exhausted() {
        let prelude = text_before(&mut parser, Delimiter::Semicolon | Delimiter::CurlyBracketBlock);
        let has_block = parser.expect_curly_bracket_block().is_ok();
        let block = if has_block { block_text(&mut parser) } else { "" };
        let words: Vec<_> = prelude.split_whitespace().collect();
        match words[..] {
            ["@import", ..] => omissions.add("links to other files"),
            ["@keyframes", ..] => omissions.add("animation"),
            ["@supports", "not", ..] => {}
            ["@layer" | "@supports", ..] | ["@media", "all" | "screen"] if depth < MAX_NESTING => {
                add_rules(block, depth + 1, rules, omissions);
            }
            [] => {}
            _ if prelude.starts_with('@') => {}
            _ => rules
                .push(Rule { selectors: split_list(prelude), declarations: declarations(block) }),
        }
    }
}

/// The declarations of a block or a `style` attribute. Like a browser, it skips those that are wrong.
pub(super) fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut parser = Parser::new(block);
    let mut declarations = Vec::new();
    while !parser.is_exhausted() {
        let text = text_before(&mut parser, Delimiter::Semicolon | Delimiter::Bang);
        let priority = text_before(&mut parser, Delimiter::Semicolon);
        parser.expect_semicolon().ok();
        if let Some((name, value)) = text.split_once(':') {
            let is_important = !priority.is_empty();
            declarations.push(Declaration {
                name: fold_case(name.trim()),
                value: value.trim(),
                is_important,
            });
        }
    }
    declarations
}

/// CSS ignores the case of a property's name, but not of a variable's.
fn fold_case(name: &str) -> Cow<'_, str> {
    let is_folded = name.starts_with("--") || !name.bytes().any(|byte| byte.is_ascii_uppercase());
    if is_folded { name.into() } else { name.to_ascii_lowercase().into() }
}

/// The parts between those commas that are not in brackets or strings.
pub(super) fn split_list(list: &str) -> Vec<&str> {
    let mut parser = Parser::new(list);
    let mut parts = vec![text_before(&mut parser, Delimiter::Comma)];
    while parser.next() == Ok(&Token::Comma) {
        parts.push(text_before(&mut parser, Delimiter::Comma));
    }
    parts
}

/// The contents of the block or function whose opening has just been read.
pub(super) fn block_text<'a>(parser: &mut Parser<'a>) -> &'a str {
    let read =
        |inner: &mut Parser<'a>| Ok::<_, ParseError<()>>(text_before(inner, Delimiter::None));
    parser.parse_nested_block(read).unwrap_or_default()
}

/// Reads up to one of the delimiters, or to the end.
fn text_before<'a>(parser: &mut Parser<'a>, delimiters: Delimiters) -> &'a str {
    parser.skip_whitespace();
    let start = parser.position();
    let skip_all = |tokens: &mut Parser| {
        while tokens.next().is_ok() {}
        Ok::<_, ParseError<()>>(())
    };
    parser.parse_until_before(delimiters, skip_all).ok();
    parser.slice_from(start).trim_end()
}
