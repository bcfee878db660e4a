"""How publishers write units and scales. Patterns ignore letter case."""

CURRENCY = (
    r"(?:\b[A-Z]{1,2})?[$€£¥₹₦]|\b(?:usd|eur|euros?|gbp|lcu|(?:u\.?s\.? )?dollars?|d[óo]lares"
    r"|shillings?|[kut]shs?|kes|ugx|tzs|rwf|frw|kwacha|zmw|francs?|f?cfa|xof|xaf|rand|zar|naira|ngn"
    r"|ghs|birr|rupees?|rs|inr|pesos?|soles|reais|dirhams?|dinars?|yuan|yen"
    r"|(?:national|local) currency)\b"
)
# The first that fits is taken, so "thousand million" stands before "thousand".
SCALES = [
    (r"trillions?|billones|billionen|trn|lakh crores?", 10**12),
    (r"billions?|milliards?|milliarden|mrd|mds?|bn|bln|bil|bill(?=\.)|10\^9|10⁹|bilh[õo]es"
     r"|thousand millions?|mil(?:es de)? millones", 10**9),
    (r"crores?", 10**7),
    (r"millions?|millones|millionen|milh[õo]es|mio|mn|mln|mill|(?<=[$€£])[ '’]?m|m(?=[$€£])"
     r"|['’]m(?=$|\))|(?<=usd |eur |ksh |kes )m|(?<=us\$ )mil|meur|musd"
     r"|10\^6|10⁶|mil(?=\.? (?:usd|us\$|eur|czk))", 10**6),
    (r"lakhs?", 10**5),
    (r"thousands?|milliers?|milhares|tausend|tsd|ths|thous|(?<=en )miles|miles(?= de)"
     r"|mil(?= [a-z])|(?<=r\$ )mil|['’‘`] ?000['’]?s?|(?<![\d,.] )(?<![\d,.])000['’]?s?"
     r"|10\^3|10³|k(?=[$€£])|keur|kusd|(?:^|(?<=^\())1000(?= \d+ ?kg)"
     r"|(?:(?<=[$€£])|(?<=[$€£] )|(?<=^[a-z]{3} )(?<!per ))1[ ,.]?000$"
     r"|(?:[x×] ?|(?<=in )|^)1[ ,.]?000s?(?=$| (?!to\b|or\b|and\b|[àa] |et\b|y\b)[a-z$€£])", 10**3),
    (r"^hundreds", 100),
]  # fmt: skip
# Before a scale word, these make it a quantity and no scale: "per thousand", "over 1 million".
NOT_A_SCALE = r"(?:\b(?:per|pour|por|par|je|pro|cada|a|one|un|than|over)|/|(?<!\d)\d{1,3}) ?$"
SPANISH = r"[ñáíóú]|\b(?:de|del|por|los|las|personas|ocupados|habitantes|hogares)\b"
JOINING = r"in|en|em|of|de|d['’]"

PERCENT = r"%|\bper ?cent(?:ages?)?\b|\bpour ?cent(?:age)?\b|\bporcentaje\b|\bprozent\b"
PEOPLE = "persons?|people|personnes|personas"
COUNT = rf"numbers?|no\.|nombre|n[úu]mero|anzahl|units?|{PEOPLE}"
OTHER_UNITS = (
    r"years|ann[ée]es|a[ñn]os|days|hours|(?:metric )?ton(?:ne)?s|toneladas|t|kg|ha|hectares?"
    r"|hect[áa]reas|km[²2]?|sq\.? km|m[²³23]|lit(?:re|er)s|[gmkt]wh|mw|index|indice|índice"
    r"|(?:kg|t|tonnes)/ha|mm|°c"
)
UNIT = (
    rf"{PERCENT}|‰|{CURRENCY}|= ?100\b|^(?:per|pour|por) (?!c[aá]pita|head|habitante)"
    r"|(?:\b(?:per|pour|por|par) |/)(?:\d{3}|1[ ,.]000|100[ ,.]000|(?:kg|lit(?:re|er)|tonne)\b)"
    rf"|^(?:(?:{JOINING}) )?(?:{COUNT}|{OTHER_UNITS})$"
)
# A figure of this kind is never in its table's thousands or millions.
RELATIVE = (
    r"\b(?:rates?(?=$|:| \(| of\b|,)|ratio|shares?(?=$| of\b| in\b)|proportions?|growth|inflation"
    r"|index|deflator|density|per (?:capita|head|person|\d)|average \w+ size|life expectancy"
    r"|(?:median|mean|average) age|taux|croissance|par (?:habitant|tête)|indice|densit[ée]|tasa"
    r"|crecimiento|per cápita|por habitante|índice|densidad)"
)
# Parts of the unit codes of Eurostat and the OECD, such as THS_PER and MIO_EUR.
UNIT_CODES = {
    "THS": "thousand", "THND": "thousand", "MIO": "million", "MLN": "million", "BN": "billion",
    "BLN": "billion", "MEUR": "million EUR", "MNAC": "million national currency",
    "MPPS": "million PPS", "NAC": "national currency", "PC": "%", "PCH": "% change", "PT": "%",
    "PER": "persons", "PS": "persons", "NR": "number", "ACT": "of labour force",
    "POP": "of population", "CP": "current prices", "YR": "years",
    "USD": "USD", "CAP": "per capita",
}  # fmt: skip
# What may stand before a unit and still be part of it: "constant 2015 US$", "K million".
BEFORE_A_UNIT = r"(?:(?:current|constant|annual|index|base|\d{4}(?:-\d+)?|ppp)[ ,]+){0,4}"
BEFORE_A_UNIT += r"(?-i:[A-Z]{1,3} ?)?"
# These start like a unit, and go on to say what is measured.
NAMES_A_MEASURE = (
    rf"^(?:{PERCENT})(?!$| (?:of|du|del) (?:gdp|pib|total)$| points?$)"
    r"|^(?:per|pour|por) (?!\d|cent|ciento)"
    r"|\b(?:area|zone|exchange|rate|deposits|loans|debt|bonds?|per (?:capita|head))\b"
)
