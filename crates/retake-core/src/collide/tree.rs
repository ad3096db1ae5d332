//! A tree of boxes, for finding what is nearest or what a ray meets first.

use crate::geometry::Bounds;
use crate::{Vec2, vec2};

/// The most boxes in a leaf.
const LEAF: usize = 8;
const EVERYWHERE: Bounds = Bounds { min: vec2(f32::MIN, f32::MIN), max: vec2(f32::MAX, f32::MAX) };

#[derive(Clone, Copy)]
struct Item {
    bounds: Bounds,
    number: u32,
}

/// Each node has half of its parent's items, so its shape depends only on how many there are.
#[derive(Default)]
pub(crate) struct Tree {
    items: Vec<Item>,
    /// For each number, its place in `items`.
    places: Vec<u32>,
    /// The root is at 1, and the halves of `n` are at `2n` and `2n + 1`.
    nodes: Vec<Bounds>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Replaces the contents with boxes that are numbered from 0.
    pub fn rebuild(&mut self, boxes: impl Iterator<Item = Bounds>) {
        let Self { items, places, nodes } = self;
        items.clear();
        items.extend((0..).zip(boxes).map(|(number, it)| Item { bounds: finite(it), number }));
        nodes.resize(2 * items.len().div_ceil(LEAF).next_power_of_two(), EVERYWHERE);
        divide(nodes, 1, items);
        places.resize(items.len(), 0);
        (0..).zip(&*items).for_each(|(place, item)| places[item.number as usize] = place);
    }

    /// Moves a box. False if it has jumped clear of its old place, as many such make searches slow.
    pub fn follow(&mut self, number: usize, bounds: Bounds) -> bool {
        let (mut place, bounds) = (self.places[number] as usize, finite(bounds));
        let old = std::mem::replace(&mut self.items[place].bounds, bounds);
        let (mut node, mut count) = (1, self.items.len());
        while count > LEAF {
            self.nodes[node] = self.nodes[node].union(bounds);
            let half = count / 2;
            (node, place, count) = match place < half {
                true => (2 * node, place, half),
                false => (2 * node + 1, place - half, count - half),
            };
        }
        let was_near = self.nodes[node].union(old).meets(bounds);
        self.nodes[node] = self.nodes[node].union(bounds);
        was_near
    }

    /// Visits each box whose `cost` is finite and no more than what `visit` last gave, the cheaper
    /// parts of the tree first. A box must never cost less than one that holds it.
    #[inline]
    pub fn search(&self, cost: impl Fn(Bounds) -> f32, mut visit: impl FnMut(usize) -> f32) {
        let mut limit = f32::MAX;
        self.descend(1, &self.items, &cost, &mut visit, &mut limit);
    }

    #[expect(clippy::neg_cmp_op_on_partial_ord, reason = "NaN must rule nothing out")]
    fn descend(
        &self,
        node: usize,
        items: &[Item],
        cost: &impl Fn(Bounds) -> f32,
        visit: &mut impl FnMut(usize) -> f32,
        limit: &mut f32,
    ) {
        if items.len() <= LEAF {
            for item in items {
                if !(cost(item.bounds) > *limit) {
                    *limit = visit(item.number as usize).min(f32::MAX);
                }
            }
            return;
        }
        let (first, second) = items.split_at(items.len() / 2);
        let mut halves = [(2 * node, first), (2 * node + 1, second)]
            .map(|(node, items)| (cost(self.nodes[node]), node, items));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (least, node, items) in halves {
            if !(least > *limit) {
                self.descend(node, items, cost, visit, limit);
            }
        }
    }
}

/// Halves the items across their longer side, again and again.
fn divide(nodes: &mut [Bounds], node: usize, items: &mut [Item]) {
    nodes[node] = items.iter().fold(Bounds::of([]), |all, item| all.union(item.bounds));
    if items.len() > LEAF {
        let (Vec2 { x, y }, half) = (nodes[node].size(), items.len() / 2);
        let along = |item: &Item| match item.bounds {
            Bounds { min, max } if x > y => min.x + max.x,
            Bounds { min, max } => min.y + max.y,
        };
        items.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
        let (first, second) = items.split_at_mut(half);
        divide(nodes, 2 * node, first);
        divide(nodes, 2 * node + 1, second);
    }
}

fn finite(bounds: Bounds) -> Bounds {
    if bounds.size().is_finite() { bounds } else { EVERYWHERE }
}
