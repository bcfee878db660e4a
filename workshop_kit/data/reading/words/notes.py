"""The words of titles, notes and flags. Patterns ignore letter case."""

TABLE_NUMBER = (
    r"(?:[\w]+-)?(?:tables?|tableau|cuadro|tabla|tabela|quadro|tabelle|tab\.|annexe?|appendix"
    r"|figure|statement)(?: ?:)? ?(?:n[°ºo]\.? ?)?(?:[A-Z]{0,2}[.-]?\d[\w.-]*|[IVX]+[\d.]*|[A-Z])"
    r"(?![\w])(?: ?\([a-z]\))?"
)
NOTE = (
    r"# \D|[*†©]|_{3}|https?:|\d{1,2}/ |(?:important |foot)?notes?$|(?:data )?(?:sources?"
    r"|(?:foot)?notes?|n\.?b\.?|fuentes?|fonte|notas?|quelle|last updated?|data from \w+|champ"
    r"|lecture|how to cite|stand)(?:\(s\))? ?:"
)
# A line above a table that says who made it, and not what it holds.
LETTERHEAD = (
    r"\b(?:(?:bureau|office|institute?|instituto|agency|department|direction) (?:\w+ ){0,3}"
    r"(?:statisti|estad[íi]stica)|statisti\w+ (?:office|agency|service|bureau|yearbook|abstract)"
    r"|annuaire|anuario)|^(?:ministry|minist[èe]re|ministerio|republic of|république|back to"
    r"|return to|retour|data extracted|extracted|downloaded|exported|generated|prepared|printed"
    r"|this (?:work)?sheet|some cells|freeze panes|sep=)|^(?:contents|index|as on [\d./-]+)$"
)
UNIT_NOTE = r"(?:all )?(?:figures|values|amounts|data|chiffres|valeurs|cifras) (?:are |sont )?"
UNIT_NOTE += r"(?:expressed |given |shown )?(?=(?:in|en) )"
CONTINUED = r"[-–,( ]*\b(?:continued|contd|cont'd|cont|concluded|suite|continuación)\.?\)?$"
DITTO = {'"', "''", "”", "“", "〃", ",,", "do", "do.", "-do-", "ditto", "idem", "id."}
CHANGE = r"change|growth|variat|variaci|[ée]volution|diff|average"
BY = "by|par|selon|por|según|nach"
AND = f"and|et|y|e|und|le|la|l|{BY}"
BEFORE_A_PERIOD = (
    "in|for|from|between|as at|as of|to|and|en|de|à|au|a|al|et|y|entre|bis|von|années?|años?"
)
PLAIN_SHEET_NAME = (
    r"(?:sheet|feuil|hoja|tabelle|planilha|data|données|datos|table|tab|t)(?:\b|\d).*"
)

# What a status is called, and the words that say it.
STATUSES = {
    "missing": r"missing|not available|suppressed|confidential|non disponible",
    "forecast": r"forecasts?|proj(?:ect(?:ed|ions?))?|pr[ée]v(?:isions?)?|proyec\w+|previsi[óo]n"
    r"|prognose|predicted",
    "provisional": r"prov(?:isional(?:es)?|isoires?|is[óo]ri[oa]s?)?|pre$"
    r"|prel(?:im(?:inary|inar(?:es)?)?)?|vorläufig",
    "estimate": r"est(?:im|imat(?:es?|ed|ions?|ivas?)|imée?s?|imad[oa]s?|imaci[óo]n)?"
    r"|model+ed|geschätzt",
    "imputed": r"imputed",
    "break": r"break|rupture|ruptura",
    "revised": r"rev(?:ised|isée?s?|isad[oa]s?)?|révisée?s?",
    "unreliable": r"unreliable|low reliability|caution",
    "budget": r"budget(?:ed)?|target|planned",
}
# These may stand before a status: "Medium-term estimates".
OF_A_STATUS = r"medium.term|advance|first|second|quick|flash|early|approved|original|adjusted|staff"
NORMAL = (
    r"normal|official|actuals?|final|outturn|observed|real value|d[ée]finiti\w+|réalisé|réel"
    r"|outcome|audited|réalisations?|ejecutado|observado"
)

# One letter, as SDMX and Eurostat use it. Any other letter is shown as it stands.
FLAGS = {
    "a": "", "b": "break", "c": "confidential", "d": "definition differs", "e": "estimate",
    "f": "forecast", "i": "imputed", "n": "not significant", "p": "provisional", "r": "revised",
    "s": "estimate", "u": "unreliable", "v": "unvalidated",
}  # fmt: skip
BUDGET_STAGES = {"BE": "budget", "RE": "revised estimate", "PE": "provisional"}
# A column's own meanings, by a heading that only such files have.
FLAGS_BY_HEADING = {
    "obsstatus": dict.fromkeys("MOLHQ", "missing"),  # SDMX
    "element": {  # FAOSTAT
        "M": "missing", "O": "missing", "L": "missing", "Q": "missing", "F": "estimate",
        "Fc": "estimate", "Im": "imputed", "X": "external source", "T": "unofficial",
        "*": "unofficial",
    },
    "scalarfactor": {  # Statistics Canada grades quality from A to F
        "B": "", "C": "", "D": "", "E": "unreliable", "F": "missing", "x": "missing", "t": "",
    },
    "magnitude": {"NA": "missing", "SUPP": "missing", "INCLUDED": "missing", "NIL": ""},  # UNESCO
    "geoareacode": {"C": "", "CA": "adjusted", "G": "", "M": "estimate", "N": ""},  # the UN's SDGs
}  # fmt: skip
MISSING = {
    "", "..", "...", "....", "…", ".", "-", "--", "---", "–", "—", ":", "x", "na", "n/a", "n.a.",
    "n.a", "#n/a", "nan", "null", "none", "nd", "n.d.", "n.d", "n/d", "n/e",
    "s/d", "k.a.", "missing",
    "no data", "not available", "n.s.", "ns", "n.c.", "nc", "///", "/", "_", "#div/0!", "#ref!",
    "#value!", "#num!", "#name?", "(na)", "nil",
}  # fmt: skip
BRACKETS = r"parenthes|bracket|par[ée]ntesis"
NEGATIVE = r"n[eé]gati|deficit|loss|minus|decrease"

WHOLE_YEAR = (
    r"(?:annual|yearly|year|annuel(?:le)?|année|anual|año|jahr)(?: (?:average|avg|total|mean))?"
    r"|(?:average|avg|ave|mean|total|moyenne|promedio|media)(?: (?:annuel(?:le)?|anual))?|m13"
)
