from xml.etree import ElementTree

from discourse_trees import chain, discourse_of, tree_of, trees
from hypothesis import given

from stancetree.discourse.dependencies import ROOT, Link
from stancetree.discourse.formats import to_rs3, to_rsd


def links_in(rs3):
    """Read rs3 as RSTTool does: a multinuclear relation to a multinuclear group makes a member."""
    root = ElementTree.fromstring(rs3)
    multinuclear = {rel.get("name") for rel in root.iter("rel") if rel.get("type") == "multinuc"}
    nodes = {node.get("id"): node for node in root.find("body")}

    def is_member(node):
        group = nodes[node.get("parent")]
        return group.get("type") == "multinuc" and node.get("relname") in multinuclear

    def head(node):
        if node.tag == "segment":
            return int(node.get("id")) - 1
        inside = [other for other in nodes.values() if other.get("parent") == node.get("id")]
        return min(head(n) for n in inside if n.get("relname") == "span" or is_member(n))

    links = [ROOT] * len(root.findall("body/segment"))
    for node in nodes.values():
        if node.get("parent") and head(node) != (parent := head(nodes[node.get("parent")])):
            links[head(node)] = Link(parent, node.get("relname"), is_member(node))
    return links


@given(trees())
def test_rs3_holds_the_same_dependencies(tree):
    parse = discourse_of(tree)
    assert links_in(to_rs3(parse)) == parse.dependencies()


def test_rsd_has_ten_columns_and_attachment_heights():
    tree = tree_of((1, "SN", "concession"), (2, "NN", "joint"))
    assert to_rsd(discourse_of(tree, ["Though late,", "we came", "and stayed."])) == (
        "1\tThough late,\t1\t_\t_\t_\t2\tconcession_r\t_\t_\n"
        "2\twe came\t0\t_\t_\t_\t0\tROOT\t_\t_\n"
        "3\tand stayed.\t0\t_\t_\t_\t2\tjoint_m\t_\t_\n"
    )


def test_markup_and_control_characters_stay_harmless():
    parse = discourse_of(chain(2), ["</segment> a & b\x1b\ud800", "\x01"])
    segments = ElementTree.fromstring(to_rs3(parse)).iter("segment")
    assert [segment.text for segment in segments] == ["</segment> a & b", "_"]
    assert "\x1b" not in to_rsd(parse)


def test_a_deep_tree_is_written_flat():
    parse = discourse_of(chain(3_000))
    assert len(ElementTree.fromstring(to_rs3(parse)).findall("body/group")) == 2_999
    assert len(parse.to_dict()["tree"]) == to_rsd(parse).count("\n") - 1 == 2_999
