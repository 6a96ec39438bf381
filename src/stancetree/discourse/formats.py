"""Trees in the formats of other RST tools: rs3 (RSTTool, rstWeb) and rsd (GUM, rst2dep)."""

import re
from xml.etree import ElementTree

from stancetree.discourse.dependencies import to_dependencies
from stancetree.discourse.document import Discourse, Level
from stancetree.discourse.relations import LABELS
from stancetree.discourse.tree import Tree
from stancetree.text.sentences import squeeze

_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def to_rs3(parse: Discourse, level: Level = "edu") -> str:
    """Return the tree as rs3, where a satellite points at its nucleus and a nucleus at a group."""
    tree = parse.tree_at(level)
    root = ElementTree.Element("rst")
    declared = ElementTree.SubElement(ElementTree.SubElement(root, "header"), "relations")
    labels = {*LABELS, *((join.nuclearity, join.relation) for join in tree.joins)}
    for name, kind in sorted({(r, "multinuc" if n == "NN" else "rst") for n, r in labels}):
        ElementTree.SubElement(declared, "rel", name=name, type=kind)

    body = ElementTree.SubElement(root, "body")

    def add(tag: str, **attributes: str) -> ElementTree.Element:
        return ElementTree.SubElement(body, tag, {"id": str(len(body) + 1), **attributes})

    nodes = {}
    for unit, text in enumerate(parse.texts(level)):
        nodes[unit, unit + 1] = add("segment")
        nodes[unit, unit + 1].text = _one_line(text)
    for join, spans in reversed(list(tree.members())):
        children = [nodes.pop(span) for span in spans]
        if join.nuclearity == "NN":
            group = add("group", type="multinuc")
            for child in children:
                _attach(child, group, join.relation)
        else:
            nucleus, satellite = children if join.nuclearity == "NS" else children[::-1]
            if nucleus.get("type") == "multinuc" and ("NN", join.relation) in labels:
                # Readers would take this satellite for one more member of the group.
                inner, nucleus = nucleus, add("group", type="span")
                _attach(inner, nucleus, "span")
            group = add("group", type="span")
            _attach(nucleus, group, "span")
            _attach(satellite, nucleus, join.relation)
        nodes[join.start, join.end] = group
    ElementTree.indent(root, "\t")
    return ElementTree.tostring(root, "unicode") + "\n"


def to_rsd(parse: Discourse, level: Level = "edu") -> str:
    """Return the dependency tree in GUM's ten tab-separated columns. Units count from 1.

    The third column is how high above its parent a unit attaches, which orders a unit's satellites.
    """
    tree, texts = parse.tree_at(level), parse.texts(level)
    heights = _attachment_heights(tree)
    lines = []
    for unit, (text, link) in enumerate(zip(texts, to_dependencies(tree), strict=True)):
        if link.parent is None:
            parent, relation = 0, "ROOT"
        else:
            parent, relation = link.parent + 1, f"{link.relation}_{'m' if link.nucleus else 'r'}"
        fields = (unit + 1, _one_line(text), heights[unit], *"___", parent, relation, *"__")
        lines.append("\t".join(map(str, fields)) + "\n")
    return "".join(lines)


def _attachment_heights(tree: Tree) -> list[int]:
    heights = [0] * tree.size
    heads = {(unit, unit + 1): (unit, 0) for unit in range(tree.size)}
    for join, spans in reversed(list(tree.members())):
        children = [heads.pop(span) for span in spans]
        head, height = children.pop(1 if join.nuclearity == "SN" else 0)
        heads[join.start, join.end] = head, height + 1
        for unit, _ in children:
            heights[unit] = height
    return heights


def _attach(child: ElementTree.Element, parent: ElementTree.Element, relation: str) -> None:
    child.attrib.update(parent=parent.attrib["id"], relname=relation)


def _one_line(text: str) -> str:
    """Readers of both formats fail on an empty unit, so one with nothing to show becomes `_`."""
    return _NOT_IN_XML.sub("", squeeze(text)).strip() or "_"
