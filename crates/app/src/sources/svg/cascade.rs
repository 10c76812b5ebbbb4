//! Finding the CSS declarations that apply to each element.

use std::collections::HashMap;

use anyhow::Result;
use resvg::usvg::roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};

use super::budget::Budget;
use super::css::{self, Declaration, Rule};
use super::omissions::{Omissions, quoted};

const MAX_STEPS: usize = 50_000_000;
const TOO_COMPLEX: &str =
    "its style sheets take over 50 million steps to apply; use fewer or simpler selectors";
/// simplecss lacks `:root`, so this pseudo-class, which no still picture has, stands in for it.
const ROOT: &str = ":visited";
/// A selector with one of these matches nothing in a still picture, so it is no loss.
const NEVER_MATCHING: [&str; 3] = ["::", ":hover", ":focus"];

/// What an element must have for a selector to match it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Anything,
    Tag(&'a str),
    Class(&'a str),
    Id(&'a str),
}

struct Entry<'a> {
    selector: Selector<'a>,
    /// The place of its rule among all the rules.
    rule: usize,
}

/// A file's rules, indexed so that an element is tried only against those that could match it.
pub(super) struct Cascade<'a> {
    rules: &'a [Rule<'a>],
    entries: HashMap<Key<'a>, Vec<Entry<'a>>>,
    budget: Budget,
}

impl<'a> Cascade<'a> {
    /// A style sheet's text, as its selectors must be written for [`Cascade::new`].
    pub fn prepare(sheet: &str) -> String {
        sheet.replace(ROOT, ":hover").replace(":root", ROOT)
    }

    pub fn new(rules: &'a [Rule<'a>], omissions: &mut Omissions) -> Self {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for (rule, Rule { selectors, .. }) in rules.iter().enumerate() {
            for text in selectors {
                if let Some(selector) = Selector::parse(text) {
                    entries.entry(key_of(text)).or_default().push(Entry { selector, rule });
                } else if !NEVER_MATCHING.iter().any(|part| text.contains(part)) {
                    omissions.add_example("selectors that cannot be read", || quoted(text));
                }
            }
        }
        Self { rules, entries, budget: Budget::new(MAX_STEPS, TOO_COMPLEX) }
    }

    /// An element's declarations from the rules and its `style` attribute, with the strongest last.
    pub fn declarations(&self, node: Node<'a, '_>) -> Result<Vec<Declaration<'a>>> {
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let keys = [Key::Anything, Key::Tag(node.tag_name().name())].into_iter();
        let keys = keys.chain(node.attribute("id").map(Key::Id)).chain(classes.map(Key::Class));
        let element = Element { node, budget: &self.budget };
        let mut matched: Vec<_> = keys
            .flat_map(|key| self.entries.get(&key).into_iter().flatten())
            .take_while(|_| self.budget.spend(1))
            .filter(|entry| entry.selector.matches(&element))
            .collect();
        matched.sort_by_cached_key(|entry| (entry.selector.specificity(), entry.rule));
        let mut declarations: Vec<_> = matched
            .into_iter()
            .flat_map(|entry| self.rules[entry.rule].declarations.iter().cloned())
            .take_while(|_| self.budget.spend(1))
            .collect();
        self.budget.check()?;
        declarations.extend(css::declarations(node.attribute("style").unwrap_or_default()));
        declarations.sort_by_key(|declaration| declaration.is_important);
        Ok(declarations)
    }
}

/// The last tag, class or id in the part of a selector that names the element itself.
fn key_of(selector: &str) -> Key<'_> {
    SelectorTokenizer::from(selector).flatten().fold(Key::Anything, |key, token| match token {
        SelectorToken::TypeSelector(name) => Key::Tag(name),
        SelectorToken::ClassSelector(name) => Key::Class(name),
        SelectorToken::IdSelector(name) => Key::Id(name),
        SelectorToken::DescendantCombinator
        | SelectorToken::ChildCombinator
        | SelectorToken::AdjacentCombinator => Key::Anything,
        _ => key,
    })
}

/// Matching can backtrack for very long, so it finds no more relatives once the budget is spent.
struct Element<'a, 'input> {
    node: Node<'a, 'input>,
    budget: &'a Budget,
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        let node = self.node.parent_element().filter(|_| self.budget.spend(1))?;
        Some(Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let node = self.node.prev_sibling_element().filter(|_| self.budget.spend(1))?;
        Some(Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        match class {
            PseudoClass::FirstChild => self.node.prev_sibling_element().is_none(),
            // See `ROOT`.
            PseudoClass::Visited => self.node.parent_element().is_none(),
            _ => false,
        }
    }
}
