from hypothesis import given
from hypothesis import strategies as st

from stancetree.models.stance.windows import lay_out
from stancetree.runtime.tokenizer import Tokens

CLS, SEP = 1, 2


class Letters:
    cls, sep = CLS, SEP

    def encode(self, texts):
        return [Tokens([ord(letter) for letter in text], []) for text in texts]


def windows(sentences, paragraphs, size):
    return list(lay_out(Letters(), "?", sentences, paragraphs, size=size))


@given(st.lists(st.tuples(st.text("abc", max_size=50), st.integers(0, 4))), st.integers(5, 40))
def test_every_token_is_scored_once_in_order(rows, size):
    sentences, paragraphs = [text for text, _ in rows], sorted(number for _, number in rows)
    rebuilt = {}
    for window in windows(sentences, paragraphs, size):
        assert window.tokens[window.ends[-1] :] == [SEP, ord("?"), SEP]
        assert window.ends[-1] - window.marks[0] <= size
        for index, mark, end in zip(window.sentences, window.marks, window.ends, strict=True):
            assert window.tokens[mark] == CLS
            rebuilt[index] = rebuilt.get(index, "") + "".join(
                map(chr, window.tokens[mark + 1 : end])
            )
    assert list(rebuilt.values()) == sentences


def test_a_window_starts_at_a_paragraph_and_sees_the_sentence_before():
    first, second = windows(["aaa", "bb", "cc"], [0, 1, 1], size=8)
    assert (first.sentences, second.sentences) == ([0], [1, 2])
    assert second.tokens[: second.marks[0]] == [CLS, *map(ord, "aaa")]
