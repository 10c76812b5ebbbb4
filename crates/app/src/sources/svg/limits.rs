//! Refusing a file that would take too much time or memory, before usvg expands it.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use resvg::usvg::roxmltree::{Document, Node, NodeId};

pub(super) const MAX_DEPTH: usize = 1000;
const MAX_ELEMENTS: f64 = 1e6;
/// The most that a file may hold, with its styles written out and all that it reuses copied.
pub(super) const MAX_BYTES: usize = 64 << 20;

pub(super) const TOO_LARGE: &str = "with its styles and all that it reuses written out, it is over the limit of 64 MB; simplify it";
const TOO_MANY: &str = "with all that it reuses, it is over the limit of a million elements";
const TOO_DEEP: &str = "its elements are nested deeper than the limit of 1000; ungroup them";

/// A letter's outline takes about this much path data.
const BYTES_PER_LETTER: f64 = 200.0;

/// Checks how deep the elements are nested, without recursion.
pub(super) fn check_depth(xml: &Document) -> Result<()> {
    let mut ancestors = vec![xml.root()];
    for node in xml.descendants().filter(Node::is_element) {
        while ancestors.last() != node.parent().as_ref() {
            ancestors.pop();
        }
        ensure!(ancestors.len() <= MAX_DEPTH, TOO_DEEP);
        ancestors.push(node);
    }
    Ok(())
}

/// Checks the size that plain SVG will have once every reference has been replaced with a copy.
pub(super) fn check_expansion(xml: &Document) -> Result<()> {
    let named = xml.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut meter = Meter { elements_by_id: named.collect(), sizes: HashMap::new() };
    meter.measure(xml.root_element(), 1).map(drop)
}

/// The size of an element with everything in it.
#[derive(Clone, Copy, Default)]
struct Size {
    elements: f64,
    /// Of path data.
    bytes: f64,
    vertices: f64,
}

impl Size {
    fn of_element_alone(node: Node) -> Self {
        let data = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        let numbers = data.split(|next: char| !next.is_ascii_digit() && next != '.');
        let vertices = numbers.filter(|number| !number.is_empty()).count() / 2;
        let is_text = matches!(node.tag_name().name(), "text" | "tspan" | "textPath");
        let texts = node.children().filter(|child| is_text && child.is_text());
        let letters: usize = texts.filter_map(|text| Some(text.text()?.trim().len())).sum();
        let bytes = data.len() as f64 + BYTES_PER_LETTER * letters as f64;
        Self { elements: 1.0, bytes, vertices: vertices as f64 }
    }

    fn add(&mut self, other: Self, copies: f64) {
        self.elements += copies * other.elements;
        self.bytes += copies * other.bytes;
        self.vertices += copies * other.vertices;
    }
}

struct Meter<'a, 'input> {
    elements_by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// The sizes of the elements that are referred to.
    sizes: HashMap<NodeId, Size>,
}

impl<'a, 'input> Meter<'a, 'input> {
    fn measure(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<Size> {
        ensure!(depth <= MAX_DEPTH, TOO_DEEP);
        let mut size = Size::of_element_alone(node);
        for child in node.children().filter(Node::is_element) {
            size.add(self.measure(child, depth + 1)?, 1.0);
        }
        if let Some(target) = self.target(node, "href").filter(|_| node.has_tag_name("use")) {
            size.add(self.measure_once(target, depth + 1)?, 1.0);
        }
        // These are inherited, so they may be copied for everything in the element.
        let Size { elements, vertices, .. } = size;
        for (attribute, copies) in [
            ("marker-start", elements),
            ("marker-mid", vertices),
            ("marker-end", elements),
            ("fill", elements),
            ("stroke", elements),
            ("clip-path", 1.0),
            ("mask", 1.0),
        ] {
            if let Some(target) = self.target(node, attribute).filter(is_copied_for_each_use) {
                size.add(self.measure_once(target, depth + 1)?, copies);
            }
        }
        ensure!(size.elements <= MAX_ELEMENTS, TOO_MANY);
        ensure!(size.bytes <= MAX_BYTES as f64, TOO_LARGE);
        Ok(size)
    }

    fn measure_once(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<Size> {
        if let Some(&size) = self.sizes.get(&node.id()) {
            return Ok(size);
        }
        // A reference back to an element that is being measured is a circle, which usvg cuts.
        self.sizes.insert(node.id(), Size::default());
        let size = self.measure(node, depth)?;
        self.sizes.insert(node.id(), size);
        Ok(size)
    }

    /// The element that an attribute such as `#a` or `url(#a)` names.
    fn target(&self, node: Node, attribute: &str) -> Option<Node<'a, 'input>> {
        let (_, rest) = node.attribute(attribute)?.split_once('#')?;
        let id = rest.split([')', '"', '\'']).next()?;
        self.elements_by_id.get(id.trim()).copied()
    }
}

/// usvg shares gradients, and whatever does not depend on the shape that uses it.
fn is_copied_for_each_use(node: &Node) -> bool {
    match node.tag_name().name() {
        "marker" => true,
        "mask" => node.attribute("maskUnits") != Some("userSpaceOnUse"),
        "pattern" => node.attribute("patternUnits") != Some("userSpaceOnUse"),
        "clipPath" => node.attribute("clipPathUnits") == Some("objectBoundingBox"),
        _ => false,
    }
}
