"""A small batch with whole results, and the server that opens it."""

import json

from live_server import serving_app
from report_stand_ins import HOSTILE, scripted_result

from stancetree.server.study.app import create_study_app
from stancetree.server.study.coding import Sample
from stancetree.server.study.labels import LabelFiles
from stancetree.study.results import Results
from stancetree.study.sampling import Items


def records(size=60):
    """Every third is for, against and neutral. The second failed, and the fifth has markup."""
    for number in range(size):
        opinion = ("good", "bad", "here")[number % 3]
        text = f"Stop{number} opens.\n\nTram{number} is {opinion}. {HOSTILE * (number == 4)}"
        columns = {
            "title": HOSTILE if number == 4 else f"Story {number}",
            "outlet": ("Courier", "Herald")[number % 2],
            "date": f"{1 + number % 28}/1/{2020 + number % 4}",
        }
        failure = {"schema": 1, "error": {"code": "empty_article", "message": "It is empty."}}
        outcome = failure if number == 1 else scripted_result(text).to_dict()
        yield {"id": f"r{number}", "input": columns, **outcome}


def saved_batch(folder, size=60):
    path = folder / "results.jsonl"
    path.write_text("".join(json.dumps(own) + "\n" for own in records(size)))
    return path


def serving_study(path, size=12):
    results = Results(path, keep_texts=True)
    sample = Sample(results, Items.of(results).draw(size), LabelFiles(results, path.parent))
    return serving_app(create_study_app(sample))
