"""The words that say what a figure does in its sentence: English, then French, then Spanish.

Each is a regular expression over a text's gist (see passage.py): lower case with no accents, in
which N stands for a figure, P for a place, T for a time and L for a series' own name.
"""

RISES = (
    r"rose|rises?|risen|rising|gr[eo]ws?|grown|growing|increas(?:e[sd]?|ing)|climb(?:s|ed|ing)?"
    r"|jump(?:s|ed|ing)?|gain(?:s|ed|ing)?|expand(?:s|ed|ing)?|expansion|surg(?:e[sd]?|ing)"
    r"|soar(?:s|ed|ing)?|add(?:s|ed|ing)|advanc(?:e[sd]?|ing)|accelerat(?:e[sd]?|ing)|up(?! to\b)"
    r"|(?<=ed )up|crept up|leap(?:t|s|ed)?|swelled|rebound(?:ed)?|uptick|doubled|tripled"
    r"|augment\w+|progress(?:e|ent|ion|ant)|hausse|cru|accru\w*|bondi?t?|grimp\w+|gagn\w+|monte"
    r"|aument\w+|crec(?:io|e|en|ido|ieron|iendo)|subi(?:o|do|da|eron)|sube|increment\w+|alza"
    r"|avan[cz]\w+|repunt\w+|gano|expandio"
)
FALLS = (
    r"fell|falls?|fallen|falling|drop(?:s|ped|ping)?|declin(?:e[sd]?|ing)|decreas(?:e[sd]?|ing)"
    r"|shr[aiu]nks?|shrinking|contract(?:s|ed|ing|ion)?|dip(?:s|ped)?|slip(?:s|ped)|slid|lost"
    r"|los(?:es?|ing|s)|shed|eas(?:e[sd]|ing)|slow(?:s|ed|ing)|plung(?:e[sd]?|ing)|plummeted"
    r"|tumbl(?:e[sd]|ing)|slump(?:ed)?|sank|cool(?:s|ed)|reduc(?:ed|tion)|down|cut|halved|moderated"
    r"|negative growth|croissance negative|crecimiento negativo"
    r"|baiss\w+|recul\w*|diminu\w+|chut\w+|repli\w*|perd\w+|ralenti\w*|contracte\w*|flechi\w*"
    r"|cay(?:o|eron)|caer?|caid[oa]|bajo(?= (?:un |al |del |de |a |en )?N)|baj(?:ado|aron)"
    r"|(?<=una )baja|disminu\w+|descen\w+|redujo|reduccion|retroce\w+|contrajo|contraccion"
)
CHANGES = (
    r"chang(?:e[sd]?|ing)|moved|improved|worsened|variation|evolution|varie|variacion|cambio|vario"
    r"|evolucion|Δ"
)
GAPS = r"gap|difference|lead|ecart|brecha|diferencia"
HIGHER = (
    r"higher|more|above|ahead|greater|larger|bigger|longer|faster|richer|over|extra|additional"
    r"|de plus|plus (?:eleve|haut|grand)\w*|superieur\w*|au-dessus|supplementaires?"
    r"|mas|por encima|superior\w*|mayor"
)
LOWER = (
    r"lower|less|fewer|below|behind|smaller|shorter|slower|poorer|short of|under"
    r"|de moins|moins|plus (?:bas|faible)\w*|inferieur\w*|en dessous|au-dessous|en deca"
    r"|menos|mas baj\w+|por debajo|inferior\w*|menor"
)
EXCEEDS = (
    r"exceed(?:s|ed|ing)?|(?:sur|out)pass\w+|outpac\w+|leads|led|beats?|outnumber\w*"
    r"|depass\w+|super[ao]"
)
TRAILS = r"trail(?:s|ed|ing)?|lag(?:s|ged|ging)?"
THAN = r"than|que|qu'|compared (?:to|with)|relative to|par rapport|respecto|frente"

# Between a word of movement and its figure.
ADVERBS = r"(?: (?:\w+ly|\w+ment|\w+mente|again|further|back|(?:in |en |since )?T|\w+ T and T))*"
BY = r"(?: by| of| de| del| en| d'|:)?(?: an average of)?"
NO_MOVE = r"value added|(?:made|makes?|making|take|took) up|T:"
THE_CHANGE_WAS = (
    r"(?:the|a|la|el) (?:\w+ )?(?:increase|rise|fall|drop|decline|decrease|change|gain|hausse"
    r"|baisse|aumento|caida) [^,]*(?:was|is|of|a ete de|est de|fue del?|:)"
)
A_FEW_NOUNS = r"(?:(?!(?:in|en|and|et|y|to|a|as|or) )[a-z]+ |\([a-z ]+\) |per [\d,]+ |[L$] ){0,4}?"

# Just before a figure.
ABOUT = (
    r"about|around|approximately|approx\.?|roughly|nearly|almost|circa|close to|some|an estimated"
    r"|environ|pres de|presque|quelque|aproximadamente|alrededor del?|cerca del?|casi|unos|unas"
    r"|en torno al?|rond\w+(?: l[oa]s)?|avoisin\w+(?: les)?|autour de|quase|etwa|rund|ungefahr"
    r"|ca\.|[~≈]"
)
OVER = r"over|more than|above|at least|upwards of|in excess of|plus de|au moins|mas del?|al menos"
UNDER = r"under|less than|fewer than|below|at most|moins de|menos del?"
FILLER = (
    rf"{ABOUT}|{OVER}|{UNDER}|just|only|barely|well|a|an|another|further|mere|modest|record|the"
    r"|massive|whopping|slight|sharp|robust|strong|solid|healthy|impressive|net|total of|slightly"
    r"|seulement|encore|un|una|el|solo|apenas|poco|peu"
)
FROM = r"from|depuis|desde|apres|after|tras"
PASSED_FROM = r"de|del"  # only with a "to" after it: "de 7,2 % à 35,0 %"
TO = r"to|a|al|hasta|→|->|[–—-]"
AMOUNTS_TO = r"(?:amount|equal|c[ao]me|equival|added up|s'\w+|eleve|situe|asc[ie]+nd)\w* \w+"
AGAINST = (
    r"compared (?:to|with)|(?:improvement|up|down|increase) on(?= (?:the )?N)|versus|vs\.?"
    r"|against|compares with|contre|frente al?|en comparacion con"
)
MEAN = r"averag(?:ed|ing)|(?:an|the) average of|mean|en moyenne|moyenne de|promedio"
TOGETHER = r"combined|together|between them|in total|added up|sum of|au total|en conjunto|juntos"
SIMPLE_MEAN = r"averag|mean|median|moyen|promedio|media"
EXTREME = r"peak|high|low|record|maxim|minim|trough|\bend|\bfin|\bpic|sommet|cierre"
NEGATION = (
    r"(?:did|do|does|were|was|are|is|had|have|has|could|can) ?(?:not|n't)|never|lack(?:ed|s|ing)?"
    r"|without|had no|have no|has no|offline|unconnected|n'\w+ pas|ne \w+ pas|sans"
    r"|no (?:us|ten|tien|utiliz|cuent|cont|sab)\w+|sin|carec\w+"
)
DENIED = (
    r"(?:not|n't|never|n'\w+ (?:pas|jamais)|nunca)(?: yet| quite)?(?: been| reach\w*| hit| atteint"
    r"| alcanz\w+| exceed\w*| passed)?|no (?:fue|es|era|alcanz\w+)|yet to reach|failed to reach"
)
SUPPOSED = (
    r"targets?|goals?|aims?|needs?|needed|would|if|should|must|threshold|ceiling|margin of error"
    r"|false that|myth|replacement|objectif|cible|objetivo|meta"
)
FORESEEN = r"project\w+|forecasts?|expected|will|prev(?:u|ue|ision\w*|e|isto)|devrait|proyect\w+"

# Where one figure's clause gives way to the next one's, the surest sign first.
CLAUSE_END = (
    r";|\b(?:while|whilst|whereas|but|although|though(?! \w+ing)|so|tandis|alors qu|mais|mientras"
    r"|pero|aunque|aber)\b"
)
BREAKS = [
    CLAUSE_END,
    r", (?:and|et|y|e|und)\b",
    r"(?:,|\s[–—-])\s|—",
    rf"\b(?:{AGAINST}|(?:up |down )?from|followed by|gegenuber)\b",
    r"\b(?:and|et|y|und|or|ou|soit)\b",
    r"\b(?:to|a|al|auf|hasta|than|with|before|after|apres)\b|→|->",
    r"[(:]",
]
PHRASE_END = r",\s|\s[–—-]\s|[—;]"
LIST_JOINT = r",? ?(?:,|and|et|y|e|&) ?(?:(?:in|en|the|le|la|l'|au|el|un|de|du|of|for) ?)*"
# From here to the next comma or figure, the words give a cause, and not what is measured.
CAUSE = (
    r"\b(?:thanks to|due to|owing to|because|driven by|led by|helped by|fuell?ed by|boosted by|amid"
    r"|despite|in spite of|on the back of|following|reflecting|according to|including|as a result"
    r"|(?<!such )(?<!well )as(?! (?:a|of|high|much|many|large|low)\b)|grace a|en raison|malgre"
    r"|selon|porte\w* par|tire\w* par|y compris|gracias a|debido a|pese a|segun|impulsad\w+ por)\b"
)
CAUSED = r"\b(?:push(?:ed|es|ing)|drove|lifted|pulled|dragged|brought|took|kept|sent)(?= the| up)"

# A place or time after one of these is a point of comparison, and not the figure's own.
COMPARED = (
    rf"{THAN}|{AGAINST}|since|above|below|behind|ahead of|short of|{EXCEEDS}|{TRAILS}|overt[ao]\w+"
    r"|(?:times|N|twice|double|half)(?: as (?!recently|early|late)\w+ as| that of| the \w+ (?:of"
    r"|in|for))|(?:up|down|gain|rise|increase|fall|improvement) on"
    r"|(?:up|down) from|depuis|desde|seit|als|devant|derriere|dess[ou]+s|encima|debajo"
    r"|(?:sup|inf)eri\w+"
)
LINKS = (
    r"in|the|its|that|those|of|for|it|was|were|one|born|average|level|rate|figure|recorded|seen"
    r"|neighbou?ring|same|a|an|au|aux|en|de|du|des|le|la|l'|el|del|al|con|celui|celle|moyenne"
    r"|promedio|media|niveau|nivel|son|su|registrad[oa]"
)
NOT_ITS_PLACE = r"unlike|like|as in|as with|outside|excluding|except|contrairement a\w*|comme|como"
NOT_ITS_TIME = r"after|before|until|constant|base|apres|avant|antes de|despues de|no|published in"
A_SOURCE = (
    r"(?:'s)? ?(?:prices|dollars|us\$|ppp|international|release|edition|data\b(?! for)|= ?\w)"
)
OWNS_THE_FIGURE = (
    r"(?:(?: \w+)?'s(?: \w+){0,3}(?: ?\()?|,? (?:at|with|on|a|avec|con)|:| ?\("
    r"| (?:average|rate|level|figure) of)"
)
WHERE = r"where|ou(?= \w+ )|donde|which|whose|dont"
WHEN = r"when|quand|lorsqu\w*|cuando"
LATER = r"then|later|since|subsequently|eventually|afterwards|ensuite|puis|luego|despues"
ITS = r"its|their|there|son|sa|ses|leurs?|su|sus"
HOME = r"the country|the nation|nation(?:al|ally|wide)|countrywide|le pays|du pays|el pais|del pais"

# What is measured.
SAME_AGAIN = (
    r"it|its|this|that|they|rates?|figures?|shares?|proportion|readings?|level|number|coverage"
    r"|ratio|total|index|indicator|il|elle|taux|chiffre|part|tasa|cifra|proporcion|indice"
)
WHOLE = r"overall|national\w*|nationwide|both sexes|in all|(?<!of the )total|ensemble|headline"
AMONG = r"among|amongst|excluding|except|parmi|chez|hors|entre l[oa]s|excluyendo"
LIVES_IN = (
    r"(?:liv(?:es?|ed|ing)|resid\w+|viv(?:e|en|ian?|ent|ai\w+|ant|iendo)|vit|habit(?:e|ent|ait"
    r"|aient)) (?:in|en|dans)"
    r"|urbani[sz]\w+"
)
AGES = (
    r"(?:(?<=population )|(?<=people )|(?<=those )|(?<=children )|(?<=men )|(?<=adults ))"
    r"(?:under|over) (?:\d\d?(?![\d%]|[.,]\d| ?%| (?:per|[mb]illion|thousand))|[a-z]+ty)\b"
    r"|(?<=expectancy )at (?:age )?\d\d?\b(?![.,]\d| years)|"
    r"\b(?:under|over)-\d\ds\b|\b(?:aged?s?|agee?s? de) \d+(?: ?(?:[-–]|to|a|and) ?\d+)?"
    r"|\b\d+ ?(?:[-–]|to|a) ?\d+[ -](?:year.old|years(?<=\d\d years)(?= old|[,)])|ans|anos)"
)
A_DAY = r"(\d+[.,]\d\d) (?:\w+ )?(?:a day|per day|par jour|al dia)"
COMPARES_WITH = (
    rf"\b(?:than|que|{AGAINST}|{WHERE}|(?:above|below|behind|ahead)(?![\w ]* (?:poverty|line)))\b"
)
GOES_ON = r"\b(?:and|et|y|which|making|up|down)\b|(?<!people )\bwith (?!access)"
CHANGE_COLUMN = rf"{CHANGES}|increase|decrease|rise|fall|gain|hausse|aumento|diff\w*|{GAPS}"
MEAN_COLUMN = r"average|mean|moyenne|promedio"
A_YEAR = (
    r"(?:average|compound) annual|a year|per year|per annum|annually|each year|par an|al ano"
    r"|por ano"
)
PARTNER = (
    r"(?:exports?|imports?|trade|remittances|arrivals|tourists|visitors|aid)(?: \w+)? (?:to|from"
    r"|with)"
)
# These rank a place by its income, and say little of what a figure beside them measures.
RANKS_BY_INCOME = r"(?:rich|poor|wealthi)(?:er|est)|plus riches?|mas ric\w+"
# The loosest words for a population. Beside any other word, they may be some group of people.
PEOPLE = r"people|persons|personnes|personas|citizens"
RESTATES = r"that|which|lo que|ce qui|this|or|equal to|equivalent to|soit|ou|o|es decir|cela|esto"
NARROWS = r"in|for|among|amongst|of|at|within|en|dans|chez|parmi|pour|a|para|entre|de|des|du|del"
ARTICLES = r"the|its|all|total|a|an|le|la|les|l'|el|los|las|su|sa|P(?:'s)?"
GROWTH_UNIT = (
    r"annual %|annual rate|% change|percent(?:age)? change|(?:12|twelve).month|year.on.year"
    r"|monthly rate|month.on.month|quarter.on.quarter|rate of change|variation|variacion|glissement"
)
A_TOTAL = r"total|all|national|overall|ensemble|nacional|whole.country"
NATIONAL = r"national(?:ly)?|nationwide|countrywide|nationale|nacional"
A_LEVEL = (
    r"(?:stood at|stands at|totall?ed|numbered|hit|alcanzo|reached|was|is|were|to|had|atteint"
    r"|etait de|fue del?) N|N of"
)
YEARLY = rf"{A_YEAR}|annual\w*|yearly|average|compound|cagr|anual\w*|annuel\w*|moyen\w*|promedio"
THE_RATE_MOVED = (
    rf"(?:inflation|inflacion|growth|rate)(?: in P| has| had| a| ha| se)* (?:{RISES}|{FALLS})"
    r"(?: by| de| un| en)? N"
)
SHARE_OF = (
    r"(?:N|%|share|proportion|percentage|part|porcentaje|proporcion) ?(?:of|de|des|du|del|d')"
    rf"(?: ?(?:{ARTICLES}))* ?$"
)
MAKES_UP = r"(?:made|makes?) up|account\w* for|represent\w*|constitu\w+"
BEFORE_A_GROUP = rf"(?:{NARROWS}|{AMONG}|per)(?: ?(?!P)(?:{ARTICLES}))?|(?:of|{AMONG}) P|N|P's"
AFTER_A_VERB = r"(?:at|to|near|around|from|by|a|al|hasta el) N"
BEFORE_A_VERB = r"before|after|has|had|have|then|est|sont|ont|tras|ha|se"
OWNS_A_SERIES = r"'s|rates?|share|ratio|index|P|had|has|recorded|posted|saw"
REACHED = r"(?!said|reported|estimated|announced|showed|noted)\w+ed|hit|was at|stood|\w+ N"
A_FLOURISH = (
    rf"\b(?:by|at|to|of|was|is|with|only|just|and) an? (?!(?:{RISES}|{FALLS}) )([a-z]+) (?=N)"
)
# Plain words that still make a figure one of a part, a group or another length of time.
A_PART = (
    r"(?:(?:north|south|east|west)(?:ern)?|central|coastal|(?:parts|regions?|rest) of|nord d\w+"
    rf"|sud d\w+|norte de|sur de)(?= (?:of )?P)|{PARTNER}(?=(?: the)? P)|elsewhere|median(?! of"
    rf"| age)"
    r"|daily|weekly|hourly|every (?:day|week)|(?<=N )(?:a|per) (?:month|week)"
    r"|(?<='s )neighbou?rs|of (?:these|which|whom)|(?:for|among) the \w+ed"
    r"|(?:in|for|among) (?:some|many|other|certain|the (?!latest)\w+est)(?= \w+s\b)"
)
A_DOCUMENT = r"survey|census|report|bulletin|release|enquete|rapport|encuesta|informe|boletin"
ITS_LEVEL_IN = (
    r"(?:its|the|that|what it was|son|su|de)(?: level| value| size| niveau| nivel)?(?: in| of| de)?"
)

# What the rest of a series can belie.
MOVED_TO = rf"(?:{RISES}|{FALLS}){ADVERBS} (?:to|a|al|hasta) N"
OVER_TIME = (
    r"since|from|has|have|had|by T|then|over|eventually|steadily|gradually|depuis|desde|ha|N .*N"
)
HIGHEST_EVER = (
    r"(?:record|all.time) high|highest (?:\w+ )?(?:ever|on record)|maximo historico"
    r"|record historique"
)
LOWEST_EVER = r"(?:record|all.time) low|lowest (?:\w+ )?(?:ever|on record)|minimo historico"
PEAKED = r"peaked(?: in T)? at N|culmine(?: en T)? a N"
ANY_EXTREME = f"{HIGHEST_EVER}|{LOWEST_EVER}|{PEAKED}"

# What makes a figure one of something smaller than its record. These see the words themselves.
OF_PEOPLE = r"of (?:total )?population|per [\d,]+ (?:people|inhabitants)"
WHOLES = (
    r"households|homes|families|schools|firms|businesses|companies|farmers|farms|students|pupils"
    r"|teachers|workers|employees|villages|hospitals|clinics|voters|refugees|respondents|menages"
    r"|foyers|ecoles|entreprises|agriculteurs|etudiants|hogares|escuelas|empresas|estudiantes"
)
ANOTHER_WHOLE = (
    rf"^(?:\D{{0,14}}\b(?:of|de|des|del)|\D{{0,40}}\b(?:per|pour|cada) [\d,. ]+)"
    rf" ?(?:(?!in |en )[\w']+ ){{0,2}}({WHOLES})\b"
)
A_SHORTER_TIME = (
    r"(?:[\w$]+ ){0,3}((?:a|per|each|par|al|por) (?:month|week|day|mois|jour|mes|dia))\b"
)
A_REGION = r"(?:North|South|East|West|Central)(?:ern)? (?:Africa|Asia|Europe|America)\b"
BEFORE_A_PLACE = r"in|a|en"
A_FORECAST = (
    r"(?:is|are|was|were) (?:forecast|projected|predicted|expected|set) to (?!live)(?:\w+ ){1,3}N"
    r"|will (?:\w+ ){1,3}N|devrait (?:\w+ ){1,3}N"
)
A_TARGET = r"(?:target|goal|objectif|objetivo|meta) (?:is|was|of|est|es|de)(?: for| de| to \w+)? N"
MAY_BE_FORESEEN = (
    r"forecasts?|project\w+|estimates?|outlook|prospects|targets?|budget\w*|prevision\w*"
)
