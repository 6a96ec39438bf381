from hypothesis import given
from hypothesis import strategies as st

from stancetree.evaluation.coding.sheet import CONTINUES, pieces_of


@given(st.lists(st.tuples(st.sampled_from(["a", "word ", "\n", "\r\n"]), st.integers(1, 900))))
def test_a_sheets_cells_hold_the_whole_text(runs):
    text = "".join(part * times for part, times in runs) + "."
    pieces = pieces_of(text)
    assert "".join(piece.removesuffix(CONTINUES) for piece in pieces) == text
    assert max(map(len, pieces)) < 2_500
