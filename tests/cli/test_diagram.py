from interpreter.cli.play.diagram import diagram

CORNERS = {"a": [0, 0], "b": [9, 0], "c": [9, 5]}


def test_a_graph_of_straight_edges_is_drawn_with_what_lies_on_it():
    lines = diagram(CORNERS, [["a", "b"], ["c", "b"]], {"a": "a:P1", "b": "b", "c": "c"})
    assert lines == ["a:P1--b", "      |", "      c"]


def test_a_graph_with_a_slanting_edge_or_a_node_without_a_place_is_not_drawn():
    assert diagram(CORNERS, [["a", "c"]], dict(zip("abc", "abc", strict=True))) is None
    assert diagram(CORNERS, [], {"a": "a", "d": "d"}) is None
