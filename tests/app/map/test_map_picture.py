"""What is shown and where, on graphs made in memory."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import CancelledError
from app.map.geometry import Body, route
from app.map.graph import Edge, Graph, Node
from app.map.layout import arrange
from app.map.neighbourhood import MOST_BETWEEN_TWO, neighbourhood
from app.progress import Progress
from app.vocabulary import EntityKind

PAIRS = st.lists(st.tuples(st.sampled_from("abcdefg"), st.sampled_from("abcdefg")), min_size=1)


def graph_of(pairs, alone=()):
    ids = [*dict.fromkeys(end for pair in pairs for end in pair), *alone]
    edges = [Edge(f"e{n}", a, b, f"label {n}", 1) for n, (a, b) in enumerate(pairs)]
    nodes = {id_: Node(id_, id_, EntityKind.PERSON, 1) for id_ in ids}
    return Graph(nodes, edges, {id_: id_ for id_ in ids})


def ids(shown):
    return [node.id for node in shown.nodes]


def measured(pairs):
    graph = graph_of(pairs)
    bodies = dict.fromkeys(graph.nodes, Body(18, 90 + 16j))
    return bodies, graph.edges, {edge.id: 60 + 15j for edge in graph.edges}


def test_depth_counts_steps_in_either_direction():
    graph = graph_of(["ab", "cb", "cd", "de"], alone="z")
    reached = {depth: "".join(ids(neighbourhood(graph, "a", depth))) for depth in (1, 2, 3, None)}
    assert reached == {1: "ab", 2: "abc", 3: "abcd", None: "abcdez"}
    assert neighbourhood(graph, "gone", 1).centre is None


def test_a_hub_keeps_its_best_connected_neighbours():
    graph = graph_of([*((f"n{n}", "hub") for n in range(3000)), ("n2999", "far")])
    shown = neighbourhood(graph, "hub", 1, 10)
    assert ids(shown)[:2] == ["hub", "n2999"]
    assert (len(shown.nodes), len(shown.edges), shown.nodes_left_out) == (10, 9, 2991)


def test_many_separate_projects_still_show_their_people():
    graph = graph_of([(f"person{p}-{n}", f"project{p}") for p in range(50) for n in range(20)])
    shown = neighbourhood(graph, limit=30)
    assert {end for edge in shown.edges for end in edge.pair} == set(ids(shown))
    assert sum(id_.startswith("project") for id_ in ids(shown)) == 5


def test_a_thicket_is_thinned_and_nobody_is_cut_off():
    pairs = [*combinations("abcdefghij", 2), *["ab"] * 20]
    shown = neighbourhood(graph_of(pairs), limit=10)
    assert (len(shown.edges), shown.edges_left_out) == (20, len(pairs) - 20)
    assert {end for edge in shown.edges for end in edge.pair} == set("abcdefghij")
    assert sum(edge.pair == {"a", "b"} for edge in shown.edges) == MOST_BETWEEN_TWO


@settings(max_examples=50)
@given(PAIRS, st.sampled_from([None, "a"]), st.integers(1, 9))
def test_what_is_shown_and_what_is_left_out_add_up(pairs, centre, limit):
    graph = graph_of(pairs, alone="z")
    shown = neighbourhood(graph, centre, None, limit)
    between = [edge for edge in graph.edges if edge.pair <= set(ids(shown))]
    assert len(set(ids(shown))) == min(limit, len(graph.nodes))
    assert len(shown.nodes) + shown.nodes_left_out == len(graph.nodes)
    assert set(shown.edges) <= set(between)
    assert len(shown.edges) + shown.edges_left_out == len(between)


@settings(max_examples=8)
@given(PAIRS)
def test_nothing_that_is_placed_overlaps(pairs):
    bodies, edges, labels = measured(pairs)
    layout = arrange(bodies, edges, labels, {})
    boxes = [(layout.positions[id_], 36 + 36j) for id_ in bodies]
    boxes += [(layout.positions[id_] + 26j, 90 + 15.9j) for id_ in bodies]
    for edge in edges:
        if share := layout.label_shares.get(edge.id):
            curve = route(edge, layout.bends[edge.id], layout.positions, bodies)
            boxes.append((curve.at(share), labels[edge.id]))
    for (a, a_size), (b, b_size) in combinations(boxes, 2):
        reach = (a_size + b_size) / 2
        assert abs((a - b).real) >= reach.real or abs((a - b).imag) >= reach.imag


def test_the_same_map_gets_the_same_picture_and_a_newcomer_moves_nobody():
    first = arrange(*measured(["ab", "bc", "ca"]), {})
    assert arrange(*measured(["ab", "bc", "ca"]), {}) == first

    grown = arrange(*measured(["ab", "bc", "ca", "dc"]), first.positions).positions
    assert {id_: grown[id_] for id_ in "abc"} == first.positions
    assert min("abc", key=lambda id_: abs(grown[id_] - grown["d"])) == "c"


def test_edges_between_the_same_two_lie_apart_with_their_labels():
    bodies, edges, labels = measured(["ab", "ba", "ab", "aa"])
    layout = arrange(bodies, edges, labels, {})
    middles = [route(e, layout.bends[e.id], layout.positions, bodies).at(0.5) for e in edges]
    assert min(abs(a - b) for a, b in combinations(middles, 2)) > 20
    assert layout.label_shares.keys() == labels.keys()


def test_an_edge_goes_round_a_node_in_its_way():
    bodies, edges, labels = measured(["ac", "bc"])
    layout = arrange(bodies, edges, labels, {"a": -200, "b": 0, "c": 200})
    points = route(edges[0], layout.bends["e0"], layout.positions, bodies).points()
    assert min(map(abs, points)) > bodies["b"].radius
    assert layout.bends["e1"] == 0


def test_arranging_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(CancelledError):
        arrange(*measured(["ab"]), {}, progress)
