import logging

from stancetree.progress import Progress


def test_time_left_ignores_rows_from_an_earlier_run(caplog, monkeypatch):
    monkeypatch.setattr("stancetree.progress.monotonic", iter([0, 1, 40]).__next__)
    progress = Progress("Reading")
    with caplog.at_level(logging.INFO, "stancetree"):
        for done in (500, 501, 510):
            progress.show(done, 600)
    assert caplog.messages == [
        "Reading: 500 of 600 rows are done.",
        "Reading: 510 of 600 rows are done, about 6 minutes left.",
    ]
