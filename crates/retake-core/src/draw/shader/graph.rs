//! The expression that is being written. It belongs to the thread while a shader's closure runs,
//! so that a [`Number`] can be a plain copyable value with no lifetime.

use super::program::{Node, Op, Program};
use super::{Number, Rgba};
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// Limits on one shader, far above what the ready-made ones take.
const MOST_STEPS: usize = 4000;
const MOST_SAMPLES: usize = 100;

#[derive(Default)]
struct Graph {
    /// Tells its numbers from those of any other.
    id: u32,
    nodes: Vec<Node>,
    /// Finds a node that has been written before, so that it is worked out once.
    places: foldhash::HashMap<Node, u16>,
    samples: usize,
}

thread_local! {
    static GRAPH: RefCell<Option<Graph>> = const { RefCell::new(None) };
    static GRAPHS_MADE: Cell<u32> = const { Cell::new(0) };
}

/// While it lives, numbers can be worked with.
pub(super) struct Writing(Option<Graph>);

impl Writing {
    pub fn begin() -> Self {
        let id = GRAPHS_MADE.replace(GRAPHS_MADE.get().wrapping_add(1));
        Self(GRAPH.replace(Some(Graph { id, ..Graph::default() })))
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        GRAPH.set(self.0.take());
    }
}

/// A program of Retake's own, which reads its values and inputs by their numbers.
pub(crate) fn program(color: impl FnOnce() -> Rgba) -> Arc<Program> {
    let _writing = Writing::begin();
    compile(color())
}

pub(super) fn compile(color: Rgba) -> Arc<Program> {
    let result = apply(Op::Pack, &color.channels());
    with_graph(&[], |graph| Arc::new(Program::compile(&graph.nodes, result.place.into())))
}

pub(super) fn apply(op: Op, arguments: &[Number]) -> Number {
    with_graph(arguments, |graph| {
        let places = std::array::from_fn(|at| arguments.get(at).map_or(0, |number| number.place));
        Number { graph: graph.id, place: graph.add(op, places) }
    })
}

pub(super) fn op_of(number: Number) -> Op {
    with_graph(&[number], |graph| graph.node(number.place).op)
}

fn with_graph<R>(numbers: &[Number], work: impl FnOnce(&mut Graph) -> R) -> R {
    GRAPH.with_borrow_mut(|graph| {
        let own = graph.as_mut().filter(|own| numbers.iter().all(|it| it.graph == own.id));
        work(
            own.expect("a shader's numbers can be used only in the closure given to `Shader::new`"),
        )
    })
}

impl Graph {
    fn node(&self, place: u16) -> Node {
        self.nodes[usize::from(place)]
    }

    fn add(&mut self, op: Op, arguments: [u16; 4]) -> u16 {
        if let Some(place) = self.shortcut(op, arguments) {
            return place;
        }
        let varies = matches!(op, Op::X | Op::Y)
            || arguments[..op.arity()].iter().any(|&place| self.node(place).varies);
        let node = Node { op, arguments, varies };
        *self.places.entry(node).or_insert_with(|| {
            self.samples += usize::from(matches!(op, Op::Sample(_)));
            assert!(
                self.nodes.len() < MOST_STEPS && self.samples <= MOST_SAMPLES,
                "this shader is too large: the limit is {MOST_STEPS} steps, of which {MOST_SAMPLES} \
                 may read a colour. For a blur, use `pixel.blurred`"
            );
            self.nodes.push(node);
            self.nodes.len() as u16 - 1
        })
    }

    /// The same result in fewer steps.
    fn shortcut(&mut self, op: Op, arguments @ [a, b, ..]: [u16; 4]) -> Option<u16> {
        match op {
            Op::Add => {
                let is_product = |node: Node| node.op == Op::Multiply && node.varies;
                let (product, rest) =
                    [(b, a), (a, b)].into_iter().find(|pair| is_product(self.node(pair.0)))?;
                let [left, right, ..] = self.node(product).arguments;
                Some(self.add(Op::MultiplyAdd, [left, right, rest, 0]))
            }
            Op::Pack => {
                let color = self.node(a).arguments[0];
                let untouched = (0..).zip(arguments).all(|(channel, place)| {
                    let node = self.node(place);
                    node.op == Op::Channel(channel) && node.arguments[0] == color
                });
                untouched.then_some(color)
            }
            _ => None,
        }
    }
}
