"""The articles' voices on the claim, gathered under their full names."""

import re
from collections import defaultdict
from collections.abc import Mapping

from stancetree.models.speakers.lexicon import is_title
from stancetree.models.speakers.mentions import Kind, find_names, read_source
from stancetree.records.comparison import Appearance, Overall, Speaker
from stancetree.records.result import Result, Voice
from stancetree.text.copies import bare

_GENERATION = re.compile(r"\b(?:Jr|Sr|II|III|IV)\b")
_OVERALL: dict[tuple[bool, bool], Overall] = {  # by whether any article has it for, and against
    (True, False): "pro",
    (False, True): "con",
    (False, False): "neutral",
    (True, True): "mixed",
}


def find_speakers(results: Mapping[int, Result]) -> list[Speaker] | None:
    """Return those whom most articles cite first, then those with full names, then the surest."""
    if all(result.voices is None for result in results.values()):
        return None
    gathered: dict[str | Appearance, list[tuple[Appearance, Voice]]] = defaultdict(list)
    for article, result in results.items():
        for index, voice in enumerate(result.voices or []):
            if voice.stance != "unrelated":
                place = Appearance(article, index, voice.stance)
                gathered[full_name(voice.name or "") or place].append((place, voice))
    ranked = []
    for key, found in gathered.items():
        found.sort(key=lambda own: -_sureness(own[1]))
        speaker = _speaker(found)
        ranked.append(((speaker.articles, isinstance(key, str), _sureness(found[0][1])), speaker))
    return [speaker for _, speaker in sorted(ranked, key=lambda own: own[0], reverse=True)]


def full_name(name: str) -> str | None:
    """Return a name without its titles, or None if it could be someone else's in another article.

    >>> [full_name(name) for name in ("Gov. Dale Orrin", "Gov. Orrin", "the Prime Minister")]
    ['dale orrin', None, None]
    """
    if not bare(name):
        return None
    mention = read_source(name, (0, len(name)), list(find_names(name, (0, len(name)), set())))
    if len(mention.words) < 2:
        return None
    if mention.kind is Kind.NAME:
        return bare(" ".join([*mention.words, *_GENERATION.findall(name)]))
    words = name.split()[bool(mention.determiner) :]
    is_proper = mention.determiner in (None, "the") and words[0][0].isupper()
    is_an_office = is_title(words[0].lower()) or is_title(words[-1].lower())
    is_named = is_proper and words[-1][0].isupper() and not is_an_office
    return bare(" ".join(words)) if is_named else None


def _speaker(found: list[tuple[Appearance, Voice]]) -> Speaker:
    sides = {voice.stance for _, voice in found}
    name = max((voice.name for _, voice in found if voice.name), key=len, default=None)
    stance = _OVERALL["pro" in sides, "con" in sides]
    return Speaker(name, stance, [place for place, _ in found])


def _sureness(voice: Voice) -> float:
    return voice.belief.get(voice.stance, 0)
