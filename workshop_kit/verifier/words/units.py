"""The words by which a publisher's unit shows its kind. The first pattern that fits decides."""

KINDS = {
    "percent": r"%|\bper ?cent|\bpour ?cent|\bpor ciento|\bporcent|\bprozent",
    "index": r"\b(?:index|indices?|índice)\b|= ?100\b",
    "currency": r"[$€£¥₹₦]|\b(?:usd|eur|euros?|gbp|lcu|dollars?|d[óo]lares|shillings?|ksh|kes"
    r"|kwacha|zmw|francs?|fcfa|rand|naira|rupees?|pesos?|pounds?|currency"
    r"|(?:current|constant) prices)\b",
    "rate": r"\b(?:per|pour|por) (?:\d|woman|femme|mujer)|‰",
    "count": r"\b(?:number|nombre|n[úu]mero|population|poblaci[óo]n|persons?|people|households"
    r"|inhabitants|habitants|habitantes)\b",
}
