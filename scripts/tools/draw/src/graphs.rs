//! Trees and graphs. Each is built on vertices in a hidden order, from 0, and labelled last.

use crate::draw::{Draw, VALUE};
use crate::knobs::Site;
use crate::pool::Pool;
use crate::random::Random;
use crate::shapes::{root, Kind, Order, ORDERS};
use std::panic::Location;

type Edge = (usize, usize);
/// The parent of a vertex among so many.
type TreeForm = fn(usize, usize, &mut Random) -> usize;
/// The earlier vertices that a vertex is joined to. Edges that a form leaves over are random.
type GraphForm = fn(usize, &Request) -> Vec<usize>;

const TREES: Kind<TreeForm> = Kind {
    name: "tree",
    settings: &[
        ("random", |vertex, _, random| random.below(vertex)),
        ("path", |vertex, _, _| vertex - 1),
        ("star", |_, _, _| 0),
        ("caterpillar", |vertex, _, _| (vertex - 1) / 2 * 2),
        ("broom", |vertex, count, _| (vertex - 1).min(count / 2)),
        ("binary", |vertex, _, _| (vertex - 1) / 2),
        ("deep", |vertex, _, random| vertex - 1 - random.below(vertex.min(5))),
        ("spider", |vertex, count, _| vertex.saturating_sub(root(count))),
    ],
    by_shape: [0, 1, 2, 3, 4, 5],
};

const GRAPHS: Kind<GraphForm> = Kind {
    name: "graph",
    settings: &[
        ("random", |_, _| Vec::new()),
        ("cycle", |vertex, request| {
            let is_last = vertex > 1 && vertex + 1 == request.vertices.min(request.edges);
            if is_last {
                vec![vertex - 1, 0]
            } else {
                vec![vertex - 1]
            }
        }),
        ("hub", |_, _| vec![0]),
        ("clique-and-tail", |vertex, request| {
            let first = if vertex <= root(2 * request.spare()) + 1 { 0 } else { vertex - 1 };
            (first..vertex).rev().collect()
        }),
        ("grid", |vertex, request| {
            let side = root(request.vertices).min(root(request.spare()) + 1).max(2);
            let mut neighbours = Vec::new();
            if vertex % side > 0 {
                neighbours.push(vertex - 1);
            }
            neighbours.extend(vertex.checked_sub(side));
            neighbours
        }),
        ("layers", |vertex, request| {
            let width = (request.edges / request.vertices).max(2);
            let first_of_layer = (vertex - 1) / width * width + 1;
            (first_of_layer.saturating_sub(width)..first_of_layer).collect()
        }),
        ("triangles", |vertex, _| (vertex - vertex % 3..vertex).collect()),
    ],
    by_shape: [0, 1, 2, 3, 4, 5],
};

/// Labels in the hidden order are the worst case of many a solution, such as a plain union-find.
const LABELS: Kind<Order> = Kind { name: "labels", by_shape: [0, 1, 0, 0, 1, 2], ..ORDERS };

struct Request {
    vertices: usize,
    edges: usize,
    is_connected: bool,
    is_directed: bool,
}

impl Request {
    /// How many edges make the graph connected: one from each vertex to an earlier one.
    fn spanning(&self) -> usize {
        if self.is_connected {
            self.vertices.saturating_sub(1)
        } else {
            0
        }
    }

    /// How many edges a form may spend on its dense part.
    fn spare(&self) -> usize {
        let beyond_a_tree = (self.edges + 1).saturating_sub(self.vertices);
        if self.is_connected {
            beyond_a_tree
        } else {
            beyond_a_tree.max(self.edges / 2)
        }
    }

    fn pairs(&self) -> i128 {
        number_of((0, self.vertices))
    }
}

/// The pairs are numbered (0, 1), (0, 2), (1, 2), (0, 3) and so on.
fn number_of((earlier, later): Edge) -> i128 {
    later as i128 * (later as i128 - 1) / 2 + earlier as i128
}

fn pair_of(number: i128) -> Edge {
    let mut later = root(2 * number as usize) + 1;
    while number_of((0, later)) > number {
        later -= 1;
    }
    ((number - number_of((0, later))) as usize, later)
}

impl Draw {
    /// The `n - 1` edges of a tree on the vertices 1 to `n`, in any order and direction.
    #[track_caller]
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        assert!(n > 0, "a tree needs at least one vertex");
        let parent = self.form(Location::caller(), &TREES);
        let wishes: Vec<Edge> =
            (1..n).map(|vertex| (parent(vertex, n, self.random()), vertex)).collect();
        let request = Request { vertices: n, edges: n - 1, is_connected: true, is_directed: false };
        self.edges(Location::caller(), &request, &wishes)
    }

    /// `m` edges on the vertices 1 to `n`, with no loop, and no pair twice in either direction.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        self.any_graph(Request { vertices: n, edges: m, is_connected: false, is_directed: false })
    }

    /// The same, with a path between any two vertices.
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        self.any_graph(Request { vertices: n, edges: m, is_connected: true, is_directed: false })
    }

    /// The same as `graph`, with each edge `(from, to)` directed so that there is no cycle. `from`
    /// may be the larger label.
    #[track_caller]
    pub fn dag(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        self.any_graph(Request { vertices: n, edges: m, is_connected: false, is_directed: true })
    }

    #[track_caller]
    fn any_graph(&mut self, request: Request) -> Vec<Edge> {
        let (n, m) = (request.vertices, request.edges);
        let (least, most) = (request.spanning(), request.pairs());
        assert!(m >= least, "{} vertices need {} edges to be connected, not {}", n, least, m);
        assert!(m as i128 <= most, "{} vertices have room for {} edges, not {}", n, most, m);
        let form = self.form(Location::caller(), &GRAPHS);
        let wishes = wishes(&request, form, self.random());
        self.edges(Location::caller(), &request, &wishes)
    }

    /// Each edge is as wished if that pair is still free.
    fn edges(&mut self, site: Site, request: &Request, wishes: &[Edge]) -> Vec<Edge> {
        let (order, last_pair) = (self.form(site, &LABELS), request.pairs() - 1);
        let (mut pool, mut edges) = (Pool::new(0, last_pair), Vec::new());
        self.repeat(request.edges, &mut |draw, index| {
            let number = if index < request.spanning() {
                number_of((draw.settle_below(index + 1, wishes[index].0), index + 1))
            } else {
                let wish = match wishes.get(index) {
                    Some(&edge) => number_of(edge),
                    None => draw.random().between(0, last_pair),
                };
                draw.settle(VALUE, 0, last_pair, wish)
            };
            let (earlier, later) = pair_of(pool.take(number));
            let flip = if order == Order::Shuffled { draw.random().below(2) } else { 0 };
            let is_flipped = !request.is_directed && draw.settle_below(2, flip) == 1;
            edges.push(if is_flipped { (later, earlier) } else { (earlier, later) });
        });
        let mut labels: Vec<usize> = (1..=request.vertices).collect();
        self.arrange(order, labels.len(), &mut |a, b| labels.swap(a, b));
        self.arrange(order, edges.len(), &mut |a, b| edges.swap(a, b));
        edges.iter().map(|&(from, to)| (labels[from], labels[to])).collect()
    }
}

/// The edges of a form, with the spanning ones first.
fn wishes(request: &Request, form: GraphForm, random: &mut Random) -> Vec<Edge> {
    let (mut spanning, mut others) = (Vec::new(), Vec::new());
    for vertex in 1..request.vertices {
        let mut neighbours = form(vertex, request).into_iter();
        if request.is_connected {
            spanning.push((neighbours.next().unwrap_or_else(|| random.below(vertex)), vertex));
        }
        let room = request.edges - request.spanning() - others.len();
        others.extend(neighbours.take(room).map(|earlier| (earlier, vertex)));
    }
    // Many a problem asks for a way from the first vertex to the last, so the form ends in that.
    if let (Some(&(_, end)), false) = (others.last(), request.is_connected) {
        for edge in others.iter_mut().filter(|edge| edge.1 == end) {
            edge.1 = request.vertices - 1;
        }
    }
    spanning.append(&mut others);
    spanning
}
