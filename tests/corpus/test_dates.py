import pytest

from stancetree import InputError
from stancetree.corpus.dates import Day, read_dates


@pytest.mark.parametrize(
    "written",
    [
        "2021-03-04",
        "2021-03-04T23:30:00-05:00",
        "2021/3/4 10:00",
        "2021.03.04",
        "20210304",
        "20210304123000",
        "March 4, 2021 Thursday",
        "March 4, 2021, Thursday, Late Edition - Final",
        "Thu, 04 Mar 2021 10:00:00 GMT",
        "4th of March 2021",
        "4-Mar-21",
        "04MAR2021",
        "Mar. 4, 2021 5:10 PM EST",
        "202103041230",
        "2021-03-04 12.30.00",
        "4 Mar 2021 10.30.15",
        "March 4-5, 2021",
        "4–5 March 2021",
        "Published: March 4, 2021",
        "Last updated on 2021-03-04 10:00",
        "44259",
        "44259.5",
        "1614859200",
        "1614859200000",
    ],
)
def test_a_day_is_read_as_people_and_databases_spell_it(written):
    assert read_dates([written], "date") == {written: Day(2021, 3, 4)}


def test_a_missing_part_is_not_made_up():
    found = read_dates(["2021", "2021-03", "March 2021", "March 4", "7", "2021-02-30"], "date")
    assert list(found.values()) == [Day(2021), Day(2021, 3), Day(2021, 3), None, None, None]


def test_the_order_comes_from_the_column_or_the_user():
    assert read_dates(["3/4/2021 10:00", "4/25/21"], "date")["3/4/2021 10:00"] == Day(2021, 3, 4)
    assert read_dates(["03.04.2021"], "date", "day-first")["03.04.2021"] == Day(2021, 4, 3)
    assert read_dates(["1/1/2021", "2021-04-25"], "date")["1/1/2021"] == Day(2021, 1, 1)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (["3/4/2021", "2021-04-25"], None),
        (["25/4/21", "4/25/21"], None),
        (["25/4/21"], "month-first"),
    ],
)
def test_an_order_in_doubt_is_refused(column, order):
    with pytest.raises(InputError, match="--dates day-first"):
        read_dates(column, "date", order)
