"""How a text names a time without a date. Patterns are in lower case, with no accents."""

COUNTS = {
    1: "a|one|un|une|una",
    2: "two|deux|dos",
    3: "three|trois|tres",
    4: "four|quatre|cuatro",
    5: "five|cinq|cinco",
    6: "six|seis",
    7: "seven|sept|siete",
    8: "eight|huit|ocho",
    9: "nine|neuf|nueve",
    10: "ten|dix|diez",
    11: "eleven|onze|once",
    12: "twelve|douze|doce",
    13: "thirteen|treize|trece",
    14: "fourteen|quatorze|catorce",
    15: "fifteen|quinze|quince",
    20: "twenty|vingt|veinte",
    25: "twenty-five|vingt-cinq|veinticinco",
    30: "thirty|trente|treinta",
}
# Each stretch of time, by its length in months.
LENGTHS = {
    1: "months?|mois|mes|meses",
    3: "quarters?|trimestres?",
    12: "years?|ans?|annees?|anos?",
    120: "decades?|decennies?|decadas?",
}
_COUNT = rf"(?:{'|'.join(COUNTS.values())}|[12]?\d|30)"
_LENGTH = rf"(?:{'|'.join(LENGTHS.values())})"
_SAME = rf"(?:(?:same|corresponding|meme|mismo) (?:{_LENGTH}|period[eo]?) (?:of |in |de |del )?)"

# The first pattern that fits decides.
PHRASES = {
    # A point so long before the time in hand.
    "back": rf"{_SAME}(?:the |l'|a )?(?:last year|previous year|year (?:earlier|ago|before)"
    r"|annee (?:precedente|derniere)|an dernier|ano (?:anterior|pasado))"
    rf"|{_COUNT} {_LENGTH} (?:earlier|ago|previously|before(?! \w)|plus tot|auparavant|antes|atras)"
    rf"|(?:the )?{_LENGTH} (?:before(?! the)|earlier|precedente?|anterior|previo)"
    rf"|(?:previous|preceding|prior) {_LENGTH}|(?:il y a|hace) {_COUNT} {_LENGTH}",
    "on": rf"{_COUNT} {_LENGTH} (?:later|on(?=,)|plus tard|despues|mas tarde)"
    rf"|(?:following|the next) {_LENGTH}|{_LENGTH} (?:suivante?|siguiente)",
    # The length of a change.
    "span": rf"(?:in|over|within|during|sur|en) (?:just |only )?(?:the (?:past |last )|les "
    rf"|los ultimos )"
    rf"(?:{_COUNT} )?{_LENGTH}|(?:in|over|within|sur|en) (?:just |only |the )?{_COUNT} (?:single "
    rf"|solo )?{_LENGTH}"
    rf"|{_LENGTH}[ -](?:on|over)[ -]{_LENGTH}|(?:on|over) the {_LENGTH}(?! before| earlier)"
    r"|in the year(?= to)|(?:12|twelve)-month|yoy|y/y|interanual|glissement annuel|monthly"
    r"|mensuel\w*"
    r"|mensual|quarterly",
    "same": rf"(?:that|the same|this same|la meme|cette meme|ese mismo|el mismo|ese) (?:{_LENGTH}"
    rf"|period[eo]?)"
    r"|(?:over|during) (?:the|this) period|(?<=since )then|at (?:the|that) time|(?<=depuis )lors"
    r"|entonces",
    "latest": r"latest|most recent(?:ly)?|now(?:adays)?|today|currently|at present"
    r"|current(?= (?:rate|level|figure))|aujourd'hui|actuellement|hoy|actualmente|ahora",
    "last year": r"last year|l'an dernier|l'annee derniere|el ano pasado",
    "century": r"(?:turn|start) of the (?:century|millennium)",
    "vague": r"(?:19|20)\d0s|this year|next year|last (?:month|quarter)|pre-\w+|pandemic|covid|once"
    r"|at (?:its|the) (?:peak|height)|before the (?!end|age|fi\w+ birth)\w+|historically"
    r"|previously|formerly"
    r"|initially|originally"
    r"|(?:years|decades|generation|century) (?:ago|earlier)|at independence|annees \d+|pandemi[ea]",
}
SAME_PART_OF = (
    r"\b(?:same|corresponding|meme|mismo) (?:month|quarter|period[eo]?|mois|mes|trimestre)"
    r" (?:of |in |de |del )?((?:19|20)\d\d)\b(?![/-]\d)"
)
MONTH_WORDS = "monthly|mensuel|mensual"
# Full names only: "mar", "set" and "out" are also words.
BARE_MONTHS = (
    "january|february|march|april|may|june|july|august|september|october|november|december"
    "|janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre"
    "|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"
    "|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
NEEDS_A_CAPITAL = {"may", "march", "mar", "sept", "august"}
RANGE = r"(?:between|entre) T (?:and|et|y) T|T ?(?:to|through|a|au|al|hasta|[-–—→]|->) ?T"
