"""Headings by the role that they give a column, as `fold` writes them: "Année" is annee.

Of the alternatives for one role, an earlier one is preferred.
"""

YEAR = "years?|annees?|an|anos?|anio|jahr|(?:fiscal|financial|calendar|survey|reference|ref)year"
TIME = (
    f"timeperiod|refdate|timedim|{YEAR}|time|period[eo]?s?|referenceperiod|periodedereference"
    "|exercice|ejercicio|zeit|observationdate|date|fecha|datum|stichtag|day"
)
MONTH = "months?|mois|mes|meses|monat"
QUARTER = "quarters?|qtr|trimestres?|quartal"
VALUE = (
    "obsvalue|numericvalue|factvaluenumeric|value|valeur|valor|wert|observationvalue|datavalue"
    "|observation|primaryvalue"
)
BESIDE_VALUE = r"(?:volume|quantit|cantidad|weight|poids|price|prix|precio|number|nombre)\w*"

INDICATOR = (
    "indicatorcode|seriescode|indicatorid|indicators?|series|indicateurs?|indicador(?:es)?"
    "|indikator|serie|measure|variable|indicatorname|seriesname|indicatorlabel|seriesdescription"
    "|subjectdescriptor|element|naitem|indic(?!at)[a-z]{2,4}|statistics?|statisticlabel|seriesid"
    "|[a-z]*characteristics|estimates"
)
KINDS_OF_PLACE = (
    "countr(?:y|ies)|pays|pais(?:es)?|land|staat|entity|economy|location|place"
    "|regi(?:on|ao)(?:e?s)?"
    "|provinc[ei]a?s?|states?|estados?|(?:sub)?count(?:y|ies)|distri(?:ct|to)s?"
    r"|depart[ae]?mento?s?|bundesland|canton|cit(?:y|ies)|municip\w+|communes?|comunas?|wards?"
    "|towns?|villages?|villes?|ciudad|governorates?|gouvernorats?|wilayas?|prefectures?|oblast"
    "|parish|constituency|territor(?:y|io)|territoire|localit[ye]|localidad|islands?|lga|kreis"
    r"|localauthority|comunidad\w*autonomas?|entidad(?:federativa)?|geography|geographie"
    "|geographicarea|geoarea|referencearea|stateut|unidadedafederacao"
)
PLACE = (
    r"refarea|geo(?:labels|codes)?|iso\w*|spatialdim(?:ensionvaluecode|valuecode)?"
    rf"|(?:name|nom|nombre|nome|code|codigo|by)?(?:du|de|del|do|dela)?(?:{KINDS_OF_PLACE})"
    r"(?:name|code|id|labels?|iso\w*|(?:or)?(?:area|region|territory))?"
)
# Places, if no other column is.
OTHER_PLACES = "(?:area|zone|site|station|school|facility|hospital|(?:air)?port|market)s?(?:name)?"
# What a file may say of each place. It tells no series apart.
OF_A_PLACE = rf"{PLACE}|code|continent|\w*region\w*|"
OF_A_PLACE += r"\w*income(?:group|level)|parent\w+|capital|territorial\w+"
SEX = "sexe?|sexo|gender|genre|geschlecht"
BREAKDOWN = (
    rf"{SEX}|age|age(?:group|class)\w*|groupedage|edad|residence|milieu|urbanisation|scenario"
    "|quintile|decile|grade"
)
OTHER_CORNERS = (
    "items?|sectors?|secteurs?|industry|activity|description|category|products?|produits?"
    "|commodity|concepto|rubriques?|libelle|particulars|name|crops?"
)
UNIT = (
    "unitmeasure|units?|unites?|unidad(?:es)?|unidade|einheit|uom|unitmeasurement"
    "|unitedemesure|unidade?demedida|unit(?:description|name|id)"
)
POWER_OF_TEN = "unitmult|unitmultiplier|powercode|powercodecode"
SCALE = f"{POWER_OF_TEN}|scale|scalarfactor|facteurscalaire|multiplier|magnitude|echelle|escala"
FLAG = (
    "obsstatus|observationstatus|obsflag|(?:value)?flags?(?:codes?|description)?|qualifier"
    "|magnitude"
)
FLAG_OR_LABEL = "status|statut|symbole?|nature|(?:footnote)?codes"  # flags, if its cells are
STATUS = "estado|datastatus|type|datatype|scenario"  # only if its cells are statuses
ESTIMATES_AFTER = "estimatesstartafter|latestactual(?:annual)?data|lastactual(?:year)?"
ACTION = "action"
TITLE = "title|titre|titulo|titel|dataset|seriestitle|indicator|indicateur|indicador|table"

# A heading's ending that says "this is the code of ..." or "this is the name of ...".
CODE_ENDING = r"(?:code|codigo|id|iso\d?)(?:m49|cpc|fao|iso\d)?"
NAME_ENDING = "name|labels?|description|desc|libelle|nom|nombre"
# Numbers and codes that identify a row, and measure nothing.
CODE = (
    r"id|index|no|n|sno?|s[lr]no|row|column1|unnamed\d*|\w*code|\w*(?:m49|numeric)|iso\w*|codigo"
    r"|(?:isic|nace|coicop|sitc|hs)(?:rev)?\d*|\w*(?:uom|scalar|loc|geo|area|series|var)id"
)
# Over numbers, and not in the first column, these head figures: a count of villages, a price index.
ALSO_FIGURES = "index|no|n|land|units|(?:village|town|ward|district|commune|island)s|cities"
# These are remarks, unless nothing else tells two figures apart.
SOURCE = (
    "(?:data)?(?:sources?|fuentes?|fonte|quelle)(?:label|name|id|code|datasetid|type)?|survey"
    "|language|method|domain"
)
REMARK = (
    rf"{SOURCE}|\w*(?:notes?|notas?|comments?|remarks?|annotations?)(?:obs)?|note\w+label"
    r"|note(?:indicator|source|classif)|obs(?!value|ervation|status|flag)\w+|conf\w*status|last(?:updated?)\w*"
    r"|updated|datemodified|(?:next)?release(?:date)?|miseajour|dernieremiseajour|stand"
    r"|uniqueidentifier|codeserie|fechadeconsulta|periododisponible|publicationdate|(?:date)?published"
    # The bookkeeping of databases
    r"|dataflow|structure(?:id|name)?|serieskey|freq(?:label)?|(?:time)?frequency\w*|decimals?|domain(?:code)?"
    r"|time(?:code|format|dimension|detail|coverage)\w*|database\w*|unittype(?:label)?|dguid|vector|cdid"
    r"|coordinate|terminated|preunit|series(?:id|type|start|end)|datatype|collectionmonth|noobs"
    r"|\w*dimension\d?|(?:\w*dim\d?|value|location|period|reporting)type|islatestyear"
    r"|baseperiod|datasource\w+|factvalue\w+|idbank"
)

# Labels, not headings.
TOTAL = (
    "[tz]|tot|total|totale?s|totaux|grandtotal|all|ensemble|insgesamt|bothsex(?:es)?|ambossexos|sexbtsx"
    "|sext|total(?:gender|sex)|notapplicable|nobreakdown"
)
GROUP_OF_PEOPLE = (
    "males?|females?|men|women|boys|girls|hommes?|femmes?|masculin[o]?|feminin[o]?|femenino"
    "|garcons|filles|hombres?|mujer(?:es)?|homens|mulheres|mannlich|weiblich|urban[ao]?|urbain"
    f"|rural|{TOTAL}"
)
# A row that means nothing without the row above it.
OF_THE_ROW_ABOVE = (
    r"(?:annual|real|yoy|percent|percentage)?(?:growth|change)(?:rate)?(?:inpercent)?"
    "|(?:tauxde)?croissance|variation|variacion|(?:as)?(?:percent|share)gdp|(?:which|dont|delcual).*"
)
# Codes that publishers use with no label beside them.
CODE_NAMES = {
    "SEX_MLE": "Male", "SEX_FMLE": "Female", "SEX_BTSX": "Both sexes", "MLE": "Male",
    "FMLE": "Female", "BTSX": "Both sexes", "SEX_M": "Male", "SEX_F": "Female", "SEX_T": "Total",
    "_T": "Total",
}  # fmt: skip
SEX_NAMES = {"F": "Female", "T": "Total", "M": "Male"}
COMPASS = (
    "(?:(?:north|south|east|west)(?:ern)?|nord|sud|est|ouest|norte|sur|este|oeste|centr(?:al|e|o)"
    "|coast|national){1,2}"
)
