"""The lists of what stays stable are whole and true."""

import re

from documentation import ROOT, code_spans

import stancetree

PACKAGE = ROOT / "src" / "stancetree"


def test_every_public_name_is_listed():
    listed = {re.match(r"\w*", span)[0] for span in code_spans(ROOT / "docs/python.md")}
    assert {*stancetree.__all__} - listed == set()


def test_every_stored_format_is_listed_with_its_version():
    rows = re.findall(
        r"(?m)^\|.*?\| (\d+) \|.*`([\w.]+)` \|$", (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    )
    defined = {
        ".".join([*path.relative_to(PACKAGE).with_suffix("").parts, name]): version
        for path in PACKAGE.rglob("*.py")
        for name, version in re.findall(
            r"(?m)^((?:[A-Z]+_)?(?:SCHEMA|FORMAT)) = (\d+)", path.read_text("utf-8")
        )
    }
    assert {name: version for version, name in rows} == defined
