//! Rewriting a file as plain SVG, in which every style is an attribute that usvg can read.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use anyhow::{Result, ensure};
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::attributes::{self, Attributes};
use super::cascade::Cascade;
use super::css;
use super::inspect::{note_omissions, text_of};
use super::limits::{MAX_BYTES, TOO_LARGE};
use super::omissions::Omissions;
use super::values::Variables;

const SVG: &str = "http://www.w3.org/2000/svg";

pub(super) fn rewrite(xml: &Document, omissions: &mut Omissions) -> Result<String> {
    let sheets: Vec<_> = xml
        .descendants()
        .filter(|node| node.has_tag_name("style"))
        .map(|style| Cascade::prepare(&text_of(style)))
        .collect();
    let rules: Vec<_> = sheets.iter().flat_map(|sheet| css::rules(sheet, omissions)).collect();
    // The first element with an id is the one that it names.
    let named = xml.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut writer = Writer {
        cascade: Cascade::new(&rules, omissions),
        elements_by_id: named.collect(),
        copies: Vec::new(),
        copy_numbers: HashMap::new(),
        root_variables: Rc::default(),
        omissions,
        text: String::new(),
    };
    writer.write_element(xml.root_element(), &Rc::default(), Role::Root)?;
    Ok(writer.text)
}

/// Why an element is being written.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    Original,
    /// It is the top of the copy with that number.
    Copy(usize),
    InsideCopy,
}

struct Writer<'a, 'input> {
    cascade: Cascade<'a>,
    elements_by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// An element takes its variables from the `use` that shows it, so it needs a copy for each set.
    copies: Vec<(Node<'a, 'input>, Rc<Variables<'a>>)>,
    copy_numbers: HashMap<(NodeId, *const Variables<'a>), usize>,
    root_variables: Rc<Variables<'a>>,
    omissions: &'a mut Omissions,
    text: String,
}

impl<'a, 'input> Writer<'a, 'input> {
    fn write_element(
        &mut self,
        node: Node<'a, 'input>,
        inherited: &Rc<Variables<'a>>,
        role: Role,
    ) -> Result<()> {
        ensure!(self.text.len() < MAX_BYTES, TOO_LARGE);
        let declarations = self.cascade.declarations(node)?;
        let variables = inherited.for_child(&declarations);
        let mut attributes = attributes::resolve(node, &declarations, &variables, self.omissions);
        let mut tag = node.tag_name().name();
        match role {
            Role::Root => {
                self.root_variables = variables.clone();
                attributes.insert("xmlns", SVG.into());
            }
            Role::Original => {}
            Role::Copy(number) => _ = attributes.insert("id", copy_id(number)),
            Role::InsideCopy => _ = attributes.remove("id"),
        }
        note_omissions(node, &attributes, self.omissions);
        if tag == "use" {
            self.point_at_copy(&mut attributes, &variables);
        }
        // Images are never decoded, and a mask that was left empty would hide all of its art.
        if tag == "image" && node.ancestors().any(|ancestor| ancestor.has_tag_name("mask")) {
            tag = "rect";
            attributes.insert("fill", "white".into());
        }

        write!(self.text, "<{tag}")?;
        for (name, value) in &attributes {
            write!(self.text, " {name}=\"{}\"", escaped(value))?;
        }
        self.text.push('>');
        self.write_children(node, &variables, role)?;
        if role == Role::Root {
            self.write_copies()?;
        }
        Ok(write!(self.text, "</{tag}>")?)
    }

    fn write_children(
        &mut self,
        node: Node<'a, 'input>,
        variables: &Rc<Variables<'a>>,
        role: Role,
    ) -> Result<()> {
        let is_original = matches!(role, Role::Root | Role::Original);
        let child_role = if is_original { Role::Original } else { Role::InsideCopy };
        for child in node.children() {
            if child.is_text() {
                self.text += &escaped(child.text().unwrap_or_default());
            } else if is_svg_element(child) && !child.has_tag_name("style") {
                self.write_element(child, variables, child_role)?;
            }
        }
        Ok(())
    }

    fn point_at_copy(&mut self, attributes: &mut Attributes, variables: &Rc<Variables<'a>>) {
        let Some(link) = attributes.get_mut("href") else { return };
        let target = link.strip_prefix('#').and_then(|id| self.elements_by_id.get(id));
        if let Some(&target) = target.filter(|_| !Rc::ptr_eq(variables, &self.root_variables)) {
            let key = (target.id(), Rc::as_ptr(variables));
            let number = *self.copy_numbers.entry(key).or_insert_with(|| {
                self.copies.push((target, variables.clone()));
                self.copies.len() - 1
            });
            *link = format!("#{}", copy_id(number));
        }
    }

    fn write_copies(&mut self) -> Result<()> {
        self.text += "<defs>";
        // Writing a copy can ask for more.
        let mut number = 0;
        while let Some((target, variables)) = self.copies.get(number).cloned() {
            self.write_element(target, &variables, Role::Copy(number))?;
            number += 1;
        }
        self.text += "</defs>";
        Ok(())
    }
}

fn is_svg_element(node: Node) -> bool {
    node.is_element() && matches!(node.tag_name().namespace(), None | Some(SVG))
}

fn copy_id(number: usize) -> String {
    format!("halation-copy-{number}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
