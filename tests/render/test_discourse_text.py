from discourse_trees import chain, discourse_of, tree_of

from stancetree.render.discourse import render_discourse
from stancetree.render.terminal import WIDTH


def test_units_hang_above_and_below_their_parent_in_reading_order():
    tree = tree_of(
        (1, "SN", "concession"), (4, "NS", "evaluation"), (2, "NN", "joint"), (3, "NS", "purpose")
    )
    edus = ["Though late,", "we came", "and stayed", "to help.", "Good\x1b."]
    assert render_discourse(discourse_of(tree, edus)).splitlines() == [
        "┌─1 concession: Though late,",
        "2 we came",
        "├─3 + joint: and stayed",
        "│ └─4 purpose: to help.",
        "└─5 evaluation: Good\ufffd.",
    ]


def test_deep_trees_and_long_units_keep_to_the_width():
    drawn = render_discourse(discourse_of(chain(200), ["Some words " * 12] * 200))
    assert max(map(len, drawn.splitlines())) <= WIDTH
    assert "└─200 elaboration" in drawn
