//! One element's attributes and styles, as attributes that usvg can read.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::{Attribute, NS_XML_URI, Node};
use svgtypes::FontShorthand;

use super::css::Declaration;
use super::omissions::{Omissions, quoted};
use super::values::{Variables, plain_paint};

const XLINK: &str = "http://www.w3.org/1999/xlink";
const PAINTS: [&str; 5] = ["fill", "stroke", "color", "stop-color", "flood-color"];
/// usvg reads these only from a `style` attribute.
const STYLE_ONLY: [&str; 3] = ["mix-blend-mode", "isolation", "font-kerning"];
/// Attributes that CSS cannot set.
const NOT_PROPERTIES: [&str; 5] = ["id", "class", "style", "href", "xmlns"];

pub(super) type Attributes<'a> = BTreeMap<&'a str, String>;

/// An element's own attributes, with its declarations on top.
pub(super) fn resolve<'a>(
    node: Node<'a, '_>,
    declarations: &'a [Declaration],
    variables: &Variables,
    omissions: &mut Omissions,
) -> Attributes<'a> {
    let own = node.attributes().filter_map(|attribute| {
        let name = match (attribute.namespace(), attribute.name()) {
            (None, "class" | "style") => None,
            (None, name) => Some(name),
            (Some(XLINK), "href") if !node.attributes().any(is_plain_href) => Some("href"),
            (Some(NS_XML_URI), "space") => Some("xml:space"),
            _ => None,
        };
        Some((name?, attribute.value()))
    });
    let declared = declarations.iter().filter(|declaration| is_property(&declaration.name, node));
    let mut attributes = Attributes::new();
    let mut unreadable_paints = BTreeMap::new();
    for (name, value) in own.chain(declared.map(|style| (&*style.name, style.value))) {
        let is_literal = matches!(name, "id" | "href");
        let expanded = if is_literal { Some(value.into()) } else { variables.expand(value) };
        if PAINTS.contains(&name) {
            match expanded.and_then(|paint| plain_paint(paint.trim())) {
                Some(paint) => _ = attributes.insert(name, paint),
                None => _ = unreadable_paints.insert(name, value),
            }
        } else if let Some(expanded) = expanded {
            set(&mut attributes, name, expanded);
        }
    }
    // A file may give an older colour to fall back on. If it does not, the shape is still drawn.
    for (name, value) in unreadable_paints {
        attributes.entry(name).or_insert_with(|| {
            omissions.add_example("colours that cannot be read", || quoted(value));
            "black".into()
        });
    }
    attributes
}

/// Sets an attribute in SVG's own syntax, or the several that a shorthand stands for.
fn set<'a>(attributes: &mut Attributes<'a>, name: &'a str, value: String) {
    match name {
        "marker" => {
            attributes.extend(
                ["marker-start", "marker-mid", "marker-end"].map(|end| (end, value.clone())),
            );
        }
        "font" => {
            let Ok(font) = FontShorthand::from_str(&value) else { return };
            attributes.insert("font-family", font.font_family.into());
            attributes.insert("font-size", font.font_size.into());
            attributes.insert("font-style", font.font_style.unwrap_or("normal").into());
            attributes.insert("font-weight", font.font_weight.unwrap_or("normal").into());
        }
        // CSS writes path data as `path("M0 0")`, and gives transforms units.
        "d" if value.starts_with("path(") => {
            let data = value.split(['"', '\'']).nth(1).unwrap_or_default();
            attributes.insert(name, data.into());
        }
        "transform" => _ = attributes.insert(name, value.replace("px", "").replace("deg", "")),
        _ if STYLE_ONLY.contains(&name) => {
            *attributes.entry("style").or_default() += &format!("{name}:{value};");
        }
        _ => _ = attributes.insert(name, value),
    }
}

fn is_plain_href(attribute: Attribute) -> bool {
    attribute.name() == "href" && attribute.namespace().is_none()
}

/// Whether a declaration can become an attribute of an element.
fn is_property(name: &str, node: Node) -> bool {
    let is_word = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    // On anything but a rectangle, these lay out a web page.
    let is_layout = matches!(name, "width" | "height") && !node.has_tag_name("rect");
    is_word && !is_layout && !NOT_PROPERTIES.contains(&name)
}
