"""Paywalls, consent notices and error pages: interstitials, shown in place of an article.

A site addresses its reader in stock phrases. An article that is about such things quotes them,
or has far more to say besides.
"""

import re
from dataclasses import dataclass

from stancetree.errors import InputError
from stancetree.records.document import count_words
from stancetree.records.result import Notice
from stancetree.text.paragraphs import is_finished
from stancetree.text.sentences import split_sentences, squeeze


@dataclass(frozen=True)
class _Interstitial:
    """`stock` matches the start of a sentence. Under `teaser` other words are no article."""

    code: str
    name: str
    teaser: int
    stock: re.Pattern[str]


def _opening(*phrases: str) -> re.Pattern[str]:
    """A request to sign in before commenting hides no article."""
    return re.compile(rf"(?i)(?!.*\bcomment(?!ary))(?:{_POLITE}\W+)*(?:{'|'.join(phrases)})")


_POLITE = r"(?:(?:we.re )?sorry|(?:wh)?oops|please|unfortunately|it (?:looks like|seems))"
_JOIN = r"(?:subscribe|register|(?:sign|log) ?(?:in|up)|become a|create an?|join|upgrade)"
_LOG_IN = r"(?:(?:sign|log)[ -]?(?:in|on)|authenticate)"
_READ_ON = (
    r"(?:(?:continue|keep|carry on|finish) reading|read on\b|continue\W*$"
    r"|(?:read|unlock|access|view|see) "
    r"(?:the (?:full|rest|whole)|th(?:is|e) (?:article|story|post)))"
)
_PIECE = r"(?:(?:the rest of )?th(?:is|e)(?: \w+)? (?:article|story|content|post|column|page))"
_PAYWALL = _Interstitial(
    "paywall",
    "a paywall or sign-in page",
    100,
    _opening(
        rf"{_JOIN}\b.{{0,60}} (?:to|and) {_READ_ON}",
        rf"(?:want )?to {_READ_ON}.{{0,50}}(?:{_JOIN}|subscription|\?)",
        r"(?:continue|keep) reading (?:with|by|for)\b",
        r"unlock (?:this|the full) (?:article|story|post)",
        rf"{_PIECE} (?:is|requires) .{{0,40}}(?:subscri|members|premium|registered)",
        r"you(?:.ve| have) (?:now )?(?:reached|read|used|hit) (?=.{0,50}(?:free|limit|articles))"
        r".{0,70}(?:article|stor(?:y|ies)|(?:monthly|reading|free) limit)",
        rf"you (?:must|need to) (?:be )?(?:a subscriber|(?:logged|signed) in|{_JOIN}).{{0,40}} to "
        r"(?:read|view|see|access|continue)",
        r".{0,40}(?:while we|we are) (?:check|verify|confirm)\w* (?:your )?(?:access|subscription)",
        r"(?:for )?(?:subscribers?|members?)[- ]only(?: content| article)?\W*$",
    ),
)
# Looser phrases than a paywall's, which count only where the page says nothing else.
_SIGN_IN = _Interstitial(
    "paywall",
    "a sign-in page",
    5,
    _opening(
        rf"(?:you (?:must|need to|have to) |to \w+\b.{{0,60}}, (?:please )?)?{_LOG_IN}"
        r"(?: or \w+)?(?:\.| (?:with|using|via|through|to|for|first|again|below)\b)",
        rf"(?:{_LOG_IN}|authentication|authori[sz]ation|an? subscription) (?:is )?required",
        r"access\b.{0,40} is (?:restricted|limited) to .{0,40}(?:users|members|subscribers)",
        r"your session has (?:expired|timed out)",
        r"you are not (?:logged|signed) in",
    ),
)
_CONSENT = _Interstitial(
    "consent_wall",
    "a cookie or consent notice",
    5,
    _opening(
        r"(?:we|this (?:web)?site|our (?:web)?site)\b.{0,60}\b(?:uses?|stores?)\b.{0,60}"
        r"(?:cookies|on (?:a|your) device)",
        r"we (?:value|respect|care about) your privacy",
        r"before you continue(?: to\b|\W*$)",
        r"(?:accept|reject|allow) (?:all )?cookies",
        r"by (?:clicking|continuing|using)\b.{0,80}you (?:agree|consent|accept)",
    ),
)
_ERROR = _Interstitial(
    "error_page",
    "an error page or a check for robots",
    15,
    _opening(
        r"(?:http )?(?:error\W+)?[45]\d\d(?:\W*$|\W+(?:error|page|file|that.s an error)\b)",
        r"(?:error\W+)?(?:[45]\d\d\W+)?(?:(?:page |file |article )?not found|forbidden"
        r"|access denied|bad gateway|gateway time-?out|too many requests|internal server error"
        r"|service (?:temporarily )?unavailable|something went wrong|an error (?:has )?occurred"
        r"|just a moment|attention required|are you a (?:robot|human))(?:\W*$| [|(–—-])",
        r"(?:the|this|that) (?:requested )?(?:page|url|article|content|resource|(?:web)?site)\b"
        r".{0,60}(?:(?:not|n.t) (?:be |seem to )?(?:found|exist|available)"
        r"|no longer (?:exists|available)|unavailable|(?:down for|undergoing) .{0,12}maintenance)"
        r"(?:\W*$|,| (?:any ?more|at (?:this|the) |in your|on this|or (?:has|was)|right now))",
        r"we (?:can.?t|cannot|could ?n.t|were unable to) (?:seem to )?find "
        r"(?:the|that|this|what) (?:page|article|you)",
        r"you do ?n.t have permission to (?:access|view)",
        r"(?:checking|verify(?:ing)?|confirm) (?:that |if )?"
        r"(?:your browser|you(?: are|.re) (?:a |not a )?(?:human|robot)|the site connection)",
        r"(?:you need to |you must )?(?:enable|turn on) (?:javascript|js|cookies)",
        r"javascript is (?:disabled|required|not)",
        r"(?:disable|turn off) your ad.?block",
        r"you have been blocked",
    ),
)
_INTERSTITIALS = (_PAYWALL, _ERROR, _CONSENT, _SIGN_IN)
# Whole pages show this round their articles, so it counts only where the text ends with it.
_OFFER = re.compile(
    r"(?i)(?=.{0,12}already|have an account)(?:.{0,20})(?:subscri|member|account).{0,15}\?$"
)
_LAST_SENTENCES = 8
_ADDRESS = re.compile(r"(?i)\W*(?:(?:https?://|www\.)\S+|(?:[a-z\d-]+\.)+[a-z]{2,}/\S*)")
_SITE_TALK = re.compile(
    r"(?i)\b(?:your?|please|sorry|our|(?:home|web)? ?pages?|(?:web)?site|browser|server|url|links?"
    r"|cookies?|consent|privacy|advertis\w+|ads|partners|subscri\w+|account|cancel|try again"
    r"|moved|removed|deleted|search)\b"
)
_QUOTED = re.compile(r'"[^"\n]{0,300}"|“[^”\n]{0,300}”')
_LONGEST_STUB = 5_000  # characters: more than this is an article, whatever else is on the page
_MOST_LINES = 60  # more than this is a table or a list, though it has no sentences
_SHORT_ARTICLE = 150  # words
_QUOTED_LENGTH = 120
_ENDS = 10_000  # characters at either end of a page, where notices stand


def check_page(text: str, name: str, *, title: str = "", around: str = "") -> tuple[Notice, ...]:
    """Refuse a web page that is only an interstitial, and warn of one that may be a teaser.

    `around` is all that the page shows, since a paywall's notice may be outside the main text.
    """
    if len(text) > _LONGEST_STUB:
        return ()
    sentences = _sentences(text)
    around = around if len(around) <= 2 * _ENDS else f"{around[:_ENDS]}\n\n{around[-_ENDS:]}"
    for kind in _INTERSTITIALS:
        outside = _sentences(around) if kind is _PAYWALL or not text else []
        if said := next(filter(kind.stock.match, [*sentences, *outside, title]), None):
            if _fills_page(kind, sentences, title):
                raise InputError(
                    f"{name} is {kind.name}, not the article (“{said[:_QUOTED_LENGTH]}”). "
                    "Open it in a browser, and save the page or paste its text.",
                    kind.code,
                )
            if kind is _PAYWALL or (kind.stock.match(title) and count_words(text) < _SHORT_ARTICLE):
                return (_warning(kind, said),)
    return ()


def paywall_warnings(text: str) -> list[Notice]:
    """Warn of text, from any source, that may have been scraped or printed from an interstitial.

    Text that is only web addresses is no article either.
    """
    if len(text) > _LONGEST_STUB:
        return []
    if (words := text.split()) and all(map(_ADDRESS.fullmatch, words)):
        message = (
            "This text is a web address, not the article, and the page was not fetched. "
            "Give the article's text, or pass the address as the ARTICLE of `stancetree explain`."
        )
        return [Notice("only_url", message)]
    sentences = _sentences(text)
    if said := next(filter(_OFFER.match, sentences[-_LAST_SENTENCES:]), None):
        return [_warning(_PAYWALL, said)]
    return [
        _warning(kind, said)
        for kind in _INTERSTITIALS
        if (said := next(filter(kind.stock.match, sentences), None))
        and (kind is _PAYWALL or _fills_page(kind, sentences))
    ][:1]


def _sentences(text: str) -> list[str]:
    unquoted = _QUOTED.sub("“”", text)
    return [squeeze(unquoted[found.start : found.end]) for found in split_sentences(unquoted)]


def _fills_page(kind: _Interstitial, sentences: list[str], title: str = "") -> bool:
    stock = set(filter(kind.stock.match, sentences))
    other = _other_words(sentences)
    # A "not found" page that says so in its title too may go on to advertise other stories.
    if kind.stock.match(title) and any(map(is_finished, stock)):
        return other < _SHORT_ARTICLE
    is_mostly_site = len(stock) > 1 and 2 * other < sum(map(count_words, sentences))
    return (other < kind.teaser or is_mostly_site) and len(sentences) < _MOST_LINES


def _other_words(sentences: list[str]) -> int:
    """Count the words that are neither a label, such as a button's, nor the site's own talk."""
    return sum(
        count_words(sentence)
        for sentence in sentences
        if is_finished(sentence)
        and not _SITE_TALK.search(sentence)
        and not any(kind.stock.match(sentence) for kind in _INTERSTITIALS)
    )


def _warning(kind: _Interstitial, said: str) -> Notice:
    return Notice(
        kind.code,
        f"This may be {kind.name}, not the whole article (“{said[:_QUOTED_LENGTH]}”). "
        "Check the text before you rely on this result.",
    )
