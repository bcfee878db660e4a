"""Words that say nothing of which series is meant: English, then French, then Spanish.

Any other word beside a subject may make another series of it, as "garment" does of "exports".
"""

GRAMMAR = """
a an the this that these those it its they their them he she his her we our you your i s t there
here of in on at to for from by with within into onto over under above below between across about
around per as than and or nor but so yet if then when where which who whose what how why while
whereas although though however also too still only just even not no all both each every any some
most more less much many few fewer other another such same own very quite rather well again once
is are was were be been being has have had having do does did can could will would may might
should up down out off back ahead behind before after since until during through throughout
compared versus vs against respectively meanwhile moreover furthermore indeed instead overall
thus therefore hence now today already far further almost nearly roughly contrast comparison
one two three four five six seven eight nine ten half twice double first second third last next
following nonetheless nevertheless whom comprising among amongst unlike like whole alone either
itself elsewhere whilst despite toward towards
le la les l un une des du de d au aux en dans sur sous par pour avec sans et ou mais donc que qu
qui dont ce cet cette ces c il elle ils elles on se y ne n pas plus moins son sa ses leur leurs est
sont etait etaient ete etre ont avait avaient fut soit contre apres avant depuis entre vers chez
encore aussi ainsi alors enfin toutefois cependant ailleurs desormais toujours environ pres tout
tous toute tandis selon rapport celui celle deja tres peu seulement revanche quant lui meme deux
trois
el los las lo unos unas una del al con por para sin sobre desde hasta tras o u e pero su sus este
esta estos estas ese esa es fue fueron era eran ha han habia hay ser sido mas menos muy ya aun
tambien mientras frente cada como cuando donde casi solo segun respecto embargo ademas tanto asi
durante cerca alrededor apenas todo toda dos tres vez cambio
"""

STATISTICS = """
rate ratio share proportion percentage percent cent point pp level figure number total value added
amount count index indicator series data statistic estimate reading measure result average mean
median annual annually yearly monthly quarterly year month quarter decade period time date use
usage user using used individual access coverage penetration adoption uptake subscription
subscriber connection headcount incidence prevalence method atlas modeled modelled ilo gross
headline official national nationwide nation country state region province county district area
island zone zona place territory kingdom republic neighbour neighbor neighbouring neighboring item
table chart
source note key main summary highlight takeaway update release report bulletin survey census
thousand million billion trillion bn mn dollar usd us unit term basis size provisional revised
preliminary forecast projection final extreme international line day live birth born baby newborn
age aged ages old rank highest lowest peak high low record gap difference change times fold sex
sector consumer activity volume worth equivalent equal range end start pace trend performance
taux part niveau chiffre nombre valeur montant indice moyenne moyen annuel annuelle an annee mois
trimestre periode acces usage utilisation utilisateur abonnement pays royaume milliard fois ecart
ans
estimation donnee ensemble national nationale naissance vivante pourcentage
tasa nivel cifra numero valor monto promedio media anual ano mes periodo acceso uso usuario
suscripcion pais millon millones mil dolar veces punto porcentual porcentaje proporcion dato nacido
vivo nacional general ciento cobertura
"""

REPORTING = """
stand stood reach hit remain stay come came go went gone get got make made put take took taken see
saw seen show shown say said find found give gave keep kept hold held run ran sit sat lie lay top
account represent mark post register boast enjoy manage continue appear seem look mean meant leave
left bring brought become became begin began spread lead led lag trail exceed expect edge tick
crept creep pick move pass cross climb amount total touch affect suggest indicate reveal tell told
higher lower greater larger smaller bigger longer shorter faster slower largest biggest smallest
strong stronger weak weaker modest mere slight sharp steady stable flat unchanged rapid fast slow
solid robust impressive remarkable significant substantial notable small large big good better best
worse worst new recent latest current previous earlier later close similar comparable typical long
short available actual respective corresponding massive whopping full entire home ago ever
atteint atteignait atteindre atteignant etabli etablit etablissait etablissant eleve elevee
elevait situe
situait compte comptait represente representait reste restait demeure passe passee passant
enregistre affiche affichait touche touchait pese pesait utilisait utilisaient utilise utilisent
dispose disposait vit vivait vivent estime estimee ressort ressortait revenu tombe fort faible
legere leger retombee revenue revient tombee retombe tourne avoisine frole culmine stagne plafonne
atteignent sera serait stable ramene connu accueilli depasse
alcanzo alcanza alcanzaba alcanzaron situo situa situaba ubico ubica llego llega registro registra
registraba tenia tiene tenian tienen tuvo paso pasa represento representa representaba usaba usa
utilizaba utiliza vive vivia viven ascendio asciende mantuvo mantiene cerro contaba cuenta quedo
lejos sigue siguen decir ronda roza bajo baja alto alta suma totaliza permanece presenta muestra
afecta afectaba estimada fuerte leve equivale equivalia supuso supone modero
"""
# Endings of verbs and adverbs, which are too many to list.
ENDINGS = (
    r"(?<=...)(?:(?<!e)ed|ly)$"
    r"|(?<=...)(?:amente|emente|[ae]mment|ivement|ait|aient|aron|ieron|aban?|ando|iendo)$"
)
ACCENTED_ENDINGS = r"^[a-z]\w{2,}(?:ó|(?<!t)é)$"
# Before a noun, these and any unlisted word in -ed are not plain: they pick out a kind of it.
SIZES = ("small", "large", "big", "new", "old")
KINDS = ("registered", "used")
BEFORE_AN_ADJECTIVE = (
    r"(?:^|[.,;:(|#*-]|\d|['’]s|\b(?:the|a|an|its|their|all|total|of|for|in|on|from|among|and that"
    r"|while|whereas|thousand|million|billion)) *$"
)

# Headings and turns of phrase that any report has.
COMMON = """
overview introduction background context conclusion outlook finding fact glance snapshot profile
analysis detail development bottom view past longer big picture quick answer question brief
press news editor media immediate embargo progress situation review particular addition turn
fact meantime improvement deterioration apiece verdict response term excess
look numbers standing importantly yes short shortly upshot backdrop front score nobody everyone
nothing something things getting little broad somewhat barely figure kind
estimate case general practice reality
course space row history end middle past recent real
world global bank bureau office institute agency ministry itu imf un wdi nation reference least
spring summer autumn winter indicateur resume apercu contexte synthese bilan resultat outre effet
parallele meme resumen contexto panorama resultado indicador conjunto tanto lado parte
"""
