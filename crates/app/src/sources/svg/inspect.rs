//! Noticing what usvg would leave out of an element without a word.

use resvg::usvg::roxmltree::Node;
use svgtypes::{NumberListParser, PathParser, Transform};

use super::attributes::Attributes;
use super::omissions::{Omissions, quoted};

pub(super) fn note_omissions(node: Node, attributes: &Attributes, omissions: &mut Omissions) {
    let attribute = |name| attributes.get(name).map_or("", String::as_str);
    let line = || format!("line {}", node.document().text_pos_at(node.range().start).row);
    match node.tag_name().name() {
        "image" => omissions.add("images"),
        "animate" | "animateMotion" | "animateTransform" | "set" => omissions.add("animation"),
        "use" if attribute("href").chars().next().is_some_and(|first| first != '#') => {
            omissions.add("links to other files");
        }
        "flowRoot" if has_words(node) => omissions.add("flowed text (convert it to paths)"),
        "foreignObject" if node.has_children() && !has_fallback_text(node) => {
            omissions.add("HTML in foreign objects");
        }
        "path" if PathParser::from(attribute("d")).any(|segment| segment.is_err()) => {
            omissions.add_example("the rest of a path with a mistake in it", line);
        }
        "polyline" | "polygon"
            if NumberListParser::from(attribute("points")).any(|n| n.is_err()) =>
        {
            omissions.add_example("the rest of a path with a mistake in it", line);
        }
        _ => {}
    }
    let transform = attribute("transform");
    if transform != "none" && transform.parse::<Transform>().is_err() {
        omissions.add_example("transforms that cannot be read", || quoted(transform));
    }
}

/// All the text in an element.
pub(super) fn text_of(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

pub(super) fn has_words(node: Node) -> bool {
    !text_of(node).trim().is_empty()
}

/// Diagram editors write each label twice: as HTML, and then as SVG for other programs.
fn has_fallback_text(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.has_tag_name("switch"))
        && node.next_sibling_element().is_some_and(|next| next.has_tag_name("text"))
}
