//! Clips and masks, as how much of each point of the page they let through.

use std::rc::Rc;

use anyhow::Result;
use glam::{FloatExt, Vec3, Vec4, vec3};
use kurbo::{Affine, Line, Point, Rect};
use resvg::usvg::{self, FillRule, MaskType, Node};

use super::budget::Budget;
use super::flatten::{Flattener, affine, rect};
use super::paint::flat_color;
use super::shape::Shape;

/// How much red, green and blue each add to a mask's luminance.
const LUMINANCE: Vec3 = vec3(0.2126, 0.7152, 0.0722);
/// Masks are measured in sRGB codes, which are near this root of linear light.
const GAMMA: f32 = 2.2;

/// Shapes that are painted one over another.
struct Region {
    layers: Vec<Layer>,
}

struct Layer {
    shape: Shape,
    /// What it lets through, from 0 to 1.
    level: f32,
    opacity: f32,
    clip: Clip,
}

/// Every region that applies to something. Only what all of them let through is seen.
#[derive(Clone, Default)]
pub(super) struct Clip {
    regions: Vec<Rc<Region>>,
}

impl Clip {
    /// This clip, narrowed to a shape.
    pub fn within(mut self, shape: Shape) -> Self {
        let layer = Layer { shape, level: 1.0, opacity: 1.0, clip: Self::default() };
        self.regions.push(Rc::new(Region { layers: vec![layer] }));
        self
    }

    /// This clip, narrowed by a group's own clips and masks. `to_page` includes its transform.
    pub fn inside(
        &self,
        group: &usvg::Group,
        to_page: Affine,
        flattener: &Flattener,
    ) -> Result<Self> {
        let mut clip = self.clone();
        flattener.budget.spend(clip.regions.len());
        for path in std::iter::successors(group.clip_path(), |path| path.clip_path()) {
            let to_page = to_page * affine(path.transform());
            clip.regions.push(Region::paint(path.root(), to_page, MaskType::Alpha, flattener)?);
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            clip = clip.within(Shape::rectangle(rect(mask.rect().to_rect()), to_page));
            clip.regions.push(Region::paint(mask.root(), to_page, mask.kind(), flattener)?);
        }
        Ok(clip)
    }

    /// How much of a point shows, from 0 to 1.
    pub fn coverage(&self, point: Point, budget: &Budget) -> f32 {
        self.regions.iter().map(|region| region.coverage(point, budget)).product()
    }

    /// Adds every edge near an area at which the coverage may change.
    pub fn edges_near(&self, area: Rect, budget: &Budget, found: &mut Vec<Line>) {
        for layer in self.regions.iter().flat_map(|region| &region.layers) {
            layer.shape.edges_near(area, budget, found);
            layer.clip.edges_near(area, budget, found);
        }
    }
}

impl Region {
    fn paint(
        root: &usvg::Group,
        to_page: Affine,
        kind: MaskType,
        flattener: &Flattener,
    ) -> Result<Rc<Self>> {
        let mut painter = Painter { kind, flattener, layers: Vec::new() };
        painter.add_group(root, to_page, 1.0, &Clip::default())?;
        Ok(Rc::new(Self { layers: painter.layers }))
    }

    fn coverage(&self, point: Point, budget: &Budget) -> f32 {
        budget.spend(self.layers.len());
        let over_point = self.layers.iter().filter(|layer| layer.shape.contains(point, budget));
        over_point.fold(0.0, |below, layer| {
            below.lerp(layer.level, layer.opacity * layer.clip.coverage(point, budget))
        })
    }
}

/// Turns the contents of a clip or a mask into layers.
struct Painter<'a> {
    kind: MaskType,
    flattener: &'a Flattener,
    layers: Vec<Layer>,
}

impl Painter<'_> {
    fn add_group(
        &mut self,
        group: &usvg::Group,
        to_page: Affine,
        opacity: f32,
        clip: &Clip,
    ) -> Result<()> {
        let to_page = to_page * affine(group.transform());
        let opacity = opacity * group.opacity().get();
        let clip = clip.inside(group, to_page, self.flattener)?;
        for child in group.children() {
            match child {
                Node::Group(inner) => self.add_group(inner, to_page, opacity, &clip)?,
                Node::Text(text) => self.add_group(text.flattened(), to_page, opacity, &clip)?,
                Node::Path(path) if path.is_visible() => {
                    self.add_path(path, to_page, opacity, &clip)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_path(
        &mut self,
        path: &usvg::Path,
        to_page: Affine,
        opacity: f32,
        clip: &Clip,
    ) -> Result<()> {
        let mut add = |outline, rule, color: Vec4| -> Result<()> {
            let shape = Shape::new(&self.flattener.flatten(outline, to_page)?, rule);
            let level = match self.kind {
                MaskType::Luminance => color.truncate().powf(GAMMA.recip()).dot(LUMINANCE),
                MaskType::Alpha => 1.0,
            };
            self.layers.push(Layer {
                shape,
                level,
                opacity: opacity * color.w,
                clip: clip.clone(),
            });
            Ok(())
        };
        let stroked = path
            .stroke()
            .and_then(|stroke| Some((path.data().stroke(&stroke.to_tiny_skia(), 1.0)?, stroke)));
        if let Some(fill) = path.fill() {
            add(path.data(), fill.rule(), flat_color(fill.paint(), fill.opacity()))?;
        }
        if let Some((outline, stroke)) = &stroked {
            add(outline, FillRule::NonZero, flat_color(stroke.paint(), stroke.opacity()))?;
        }
        Ok(())
    }
}
