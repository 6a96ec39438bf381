import os
import re
import sysconfig
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "batch.md"


@pytest.mark.models
def test_the_pandas_recipe_runs(tmp_path, monkeypatch):
    [recipe] = re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text("utf-8"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    names = {}
    exec(recipe, names)
    coded = names["coded"]
    assert coded[["id", "stance"]].to_numpy().tolist() == [["007", "pro"], ["008", "con"]]
    assert coded["quotation"].tolist() == coded["text"].tolist()
    assert coded["p_pro"][0] > 0.5 > coded["p_pro"][1]
