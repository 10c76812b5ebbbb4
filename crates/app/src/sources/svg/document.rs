//! From a file to usvg's tree, with nothing loaded that the file points to.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use resvg::usvg::{self, roxmltree};

use super::inspect::has_words;
use super::omissions::Omissions;
use super::rewrite::rewrite;
use super::{fonts, limits};
use crate::files::{gunzip_if_needed, read_bytes, to_text};

pub const MAX_MEGABYTES: u64 = 32;
/// Elements, and the text between them.
const MAX_XML_NODES: u32 = 2_000_000;
/// Enough for usvg's recursion through the deepest file that is allowed, on any platform.
const STACK_BYTES: usize = 64 << 20;

pub struct Document {
    pub tree: usvg::Tree,
    pub omissions: Omissions,
}

impl Document {
    /// Reads an SVG file, which may be compressed.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path, MAX_MEGABYTES)?;
        let parse = || Self::parse(&to_text(&gunzip_if_needed(bytes, MAX_MEGABYTES)?)?);
        parse().with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> Result<Self> {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let parser = thread.spawn_scoped(scope, || Self::parse_on_this_thread(text))?;
            parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn parse_on_this_thread(text: &str) -> Result<Self> {
        let mut omissions = Omissions::default();
        let plain_text = {
            let original = parse_xml(text.trim_start())?;
            let root = original.root_element().tag_name().name();
            ensure!(root == "svg", "it is not SVG: its first element is `{root}`");
            limits::check_depth(&original)?;
            rewrite(&original, &mut omissions)?
        };
        let plain = parse_xml(&plain_text)?;
        limits::check_expansion(&plain)?;
        let has_text = plain.descendants().any(|node| node.has_tag_name("text") && has_words(node));
        if has_text && !fonts::are_installed() {
            omissions.add("text (no fonts are installed)");
        }

        let fonts = fonts::resolver();
        let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        // usvg counts two levels for each `use`.
        let options =
            usvg::Options { max_depth: 2 * limits::MAX_DEPTH as u32, ..Default::default() };
        Ok(Self { tree: usvg::Tree::from_xmltree(&plain, &options, &resolvers)?, omissions })
    }
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MAX_XML_NODES,
        ..Default::default()
    };
    match roxmltree::Document::parse_with_options(text, options) {
        Err(roxmltree::Error::NodesLimitReached) => {
            anyhow::bail!("it is over the limit of a million elements, or of 1000 nested ones")
        }
        parsed => parsed.context("it is not valid XML"),
    }
}
