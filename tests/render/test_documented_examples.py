import json
import re
from pathlib import Path

import pytest
from report_stand_ins import scripted_result

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("page", "written"),
    [
        ("report.md", "report.html"),
        pytest.param("compare.md", "debate.html", marks=pytest.mark.models),
    ],
)
def test_the_python_example_runs(tmp_path, monkeypatch, page, written):
    monkeypatch.chdir(tmp_path)
    Path("result.json").write_text(json.dumps(scripted_result().to_dict()))
    [example] = re.findall(r"(?s)```python\n(.*?)```", (DOCS / page).read_text("utf-8"))
    exec(example, {})
    assert "The author is against the claim" in Path(written).read_text("utf-8")
