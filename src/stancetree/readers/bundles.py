"""A news database's download in a form that is not split, which must not pass for one article."""

import re

from stancetree.errors import InputError

FORMS_READ = "Download from Nexis as Word, from Factiva as HTML, or from ProQuest as text."
_END = re.compile(r"(?m)^ *End of Document\s*$")
# One of these may recur as a page's header, so only different ones count.
_NUMBERS = (
    re.compile(r"(?m)^ *(\d{1,7}) of \d{1,7} DOCUMENTS\s*$"),
    re.compile(r"(?m)^ *Do[ck]umento? ([A-Za-z\d]{6,10}\d{8}\w*)\s*$"),  # Factiva's
    re.compile(r"(?m)^ *ProQuest document ID:\s+(\d+)\s*$"),
)


def check_not_a_bundle(text: str, name: str) -> None:
    count = max(len(_END.findall(text)), *(len(set(own.findall(text))) for own in _NUMBERS))
    if count > 1:
        raise InputError(
            f"{name} holds {count:,} articles from a news database, in a form that cannot be "
            f"split. {FORMS_READ} Then give that file to batch or compare.",
            "many_articles",
        )
