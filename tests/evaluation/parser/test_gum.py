import pytest
from discourse_trees import tree_of
from tiny_gum import write_gum

from stancetree import InputError
from stancetree.evaluation.parser.gum import read_gum


def test_a_document_is_raw_text_with_gold_units(tmp_path):
    [document] = read_gum(write_gum(tmp_path), "test")
    assert document.gold.text == "Though late (again), we didn't stop.\n\nGood."
    assert document.gold.texts() == ["Though late (again),", "we didn't stop.", "Good."]
    assert document.gold.tree == tree_of((2, "NS", "evaluation"), (1, "SN", "concession"))


def test_a_windows_checkout_reads_the_same(tmp_path):
    clean = read_gum(write_gum(tmp_path), "test")
    for path in tmp_path.rglob("*.*"):
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read_gum(tmp_path, "test") == clean


def test_bad_folders_are_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"splits\.md"):
        read_gum(tmp_path, "test")
    with pytest.raises(InputError, match="no trees"):
        read_gum(write_gum(tmp_path), "dev")
    (tmp_path / "rst/lisp_binary/GUM_one.dis").write_text("( Root (span 1 3)")
    with pytest.raises(InputError, match="GUM_one"):
        read_gum(tmp_path, "test")
