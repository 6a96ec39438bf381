"""The English words by which a name, a title and a person are known."""

import re


def word_set(words: str) -> set[str]:
    return set(words.split())


PREPOSITIONS = word_set("""
    about after against among at before between by for from in including like of on over than to
    under with without close familiar
""")
DEFINITE = word_set("the this that these those")
DETERMINERS = DEFINITE | word_set("a an one another his her their its")
# Words that name nobody, whatever their capitals.
EMPTY = (
    PREPOSITIONS
    | DETERMINERS
    | word_set("""
    all also although and any anybody anyone as asked because both but did does don't each either
    even everybody everyone few he here herself him himself how however i if is it many me meanwhile
    most my neither no nobody none nor now once or others our s said says several she since so some
    somebody someone still then there they though unless until we what when where whether which
    while who whom why yet you your monday tuesday wednesday thursday friday saturday sunday
    across amid amongst behind beside besides beyond despite during except instead into maybe
    perhaps through toward towards unlike upon versus whatever whenever whereas wherever within
    earlier later today yesterday such image images photo photograph copyright caption getty
""")
)
TITLES = word_set("""
    adviser ambassador attorney bishop ceo chairman chairwoman chancellor chief commissioner
    councillor councilman councilwoman director doctor general governor judge justice leader mayor
    minister officer pope premier president professor representative secretary senator sheriff
    speaker spokesman spokesperson spokeswoman superintendent whip
""")
SHORT_TITLES = {
    **dict.fromkeys(["rep", "reps", "congressman", "congresswoman"], "representative"),
    **{"gov": "governor", "sen": "senator", "sens": "senator", "gen": "general", "dr": "doctor"},
    **{"prof": "professor", "lt": "lieutenant"},
}
HONORIFICS = word_set("mr ms mrs miss sir dame madame lord lady rev col sgt capt adm")
RANKS = word_set("assistant deputy former lieutenant prime shadow vice attorney inspector")
# Endings that mostly make a person, less the things that have them, and then whole nouns.
_PERSON_NOUN = re.compile(
    r"(?!(?:.*letter|.*paper|.*center|b?order|answer|chamber|chapter|dossier|matter|number|poster"
    r"|power|factor|sector|(?:check|black|watch)?list|grant|plant|warrant|decree|degree)$).*"
    r"(er|or|ist|ant|ident|udent|man|ian|ee|yst|crat|ican"
    r"|advocate|aide|candidate|chair|cleric|conservative|critic|detective|executive|expert|fellow"
    r"|head|native|nurse|official|operative|progressive|relative|scholar|source)"
)
INSTITUTIONS = word_set("""
    act administration agency association bank board bureau campaign center centre church city co
    college commission committee company congress corp corporation council county court department
    federation force foundation fund group house inc institute journal ltd magazine management media
    ministry network news office organisation organization party police post press research school
    senate service society state states street times union university
    affairs development security services
    american americans democrat democrats republican republicans
""")
PARTICLES = word_set("de del van von der al bin el la da")
SUFFIXES = word_set("jr sr ii iii iv")
# Common forenames that are all but always of one gender. They rule out the wrong "he" or "she".
_MEN = word_set("""
    aaron adam ahmed alan albert andrew andy anthony antonio arthur barack barry ben benjamin bernie
    bill bob boris brad brett brian bruce carl carlos charles christopher chuck craig dan daniel
    dave david dennis dick donald doug douglas ed edward eric frank fred gary george greg harry
    henry howard ian jack jacob jake james jason jeb jeff jeffrey jeremy jerry jim jimmy joe joel
    john jon jonathan jose joseph josh joshua juan justin keith ken kenneth kevin larry luis marc
    marco mark martin matt matthew michael mike mitch mitt mohammed nathan neil nicholas nick omar
    patrick paul pete peter phil philip ralph rand raymond richard rick rob robert rod roger ron
    ronald roy rudy ryan samuel scott sean simon stephen steve steven ted thomas tim timothy todd
    tom tony victor vladimir walter wayne william
""")
_WOMEN = word_set("""
    abigail alexandra alexandria alice alison amanda amy ana angela ann anna anne ashley barbara
    beth betsy betty brenda carly carol caroline carolyn catherine chelsea cheryl christina
    christine cindy claire cynthia debbie deborah denise diana diane dianne donna elaine elena
    elizabeth ellen emily emma erica erin fatima gloria grace hannah heather helen hillary ivanka
    jane janet jen jennifer jessica jill joan joyce judith judy julia julie kamala karen kate
    katherine kathleen kathryn kathy katie kellyanne kimberly kirsten kristen laura lauren linda
    lisa liz lori loretta lucy marcia margaret maria marie martha mary maya megan megyn melania
    melissa michele michelle monica nancy natalie nicole nikki nina olivia pamela patricia patty
    paula priya rachel rebecca rosa ruth sally samantha sandra sara sarah sharon sheila sonia sophie
    stephanie susan teresa theresa tina valerie victoria wendy
""")
FORENAMES = dict.fromkeys(_MEN, "m") | dict.fromkeys(_WOMEN, "f")
GENDERS = {
    **dict.fromkeys(word_set("he him his himself mr sir lord man father son brother husband"), "m"),
    **dict.fromkeys(
        word_set("she her herself ms mrs miss madame lady woman mother wife sister"), "f"
    ),
    **dict.fromkeys(word_set("spokesman congressman chairman councilman pope"), "m"),
    **dict.fromkeys(word_set("spokeswoman congresswoman chairwoman councilwoman daughter"), "f"),
}


def is_title(word: str) -> bool:
    return word in TITLES or word in SHORT_TITLES or word in HONORIFICS


def is_label(word: str) -> bool:
    return word in INSTITUTIONS or is_a_person(word)


def is_a_person(noun: str) -> bool:
    """Tell "aide" or "economist" from "report" or "officials", mostly by the noun's ending."""
    if noun in EMPTY or noun in FORENAMES or noun in INSTITUTIONS - {"democrat", "republican"}:
        return False
    return is_title(noun) or noun in GENDERS or bool(_PERSON_NOUN.fullmatch(noun))
