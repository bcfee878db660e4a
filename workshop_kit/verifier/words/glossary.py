"""The concepts of official statistics, and the words for them: English | French | Spanish.

A series' name and a sentence are read with the same table, so the two meet in concepts.
Letter case, accents and plurals do not matter, and the longest phrase wins. A key with a plus
gives several concepts: "inflation" is the growth of prices. Only synonyms share an entry. A kind
of a thing ("diesel", of fuel) has its own or none, or its figures would pass for the whole's.
"""

# What is measured.
SUBJECTS = {
    # People
    "population": "population, inhabitant, resident, people, persons, populous, populated,"
    " home to, country of, nation of, citizens, demographic | habitant, personnes, peuplé,"
    " démographique"
    " | población, habitante, personas, poblado, poblacional, demográfico",
    "population+urban": "city dwellers, urban dwellers",
    "density": "density, densely | densité | densidad",
    "fertility": "fertility, births per woman, children per woman, babies per woman, per woman,"
    " children each, children on average, women have, women had, women were having, woman has,"
    " woman had | fécondité, enfants par femme, naissances par femme"
    " | fecundidad, fertilidad, hijos por mujer, nacimientos por mujer",
    "births": "birth rate, birthrate, births | natalité, naissances | natalidad, nacimientos",
    "mortality": "mortality, death, die, died, dying | mortalité, décès, meurent"
    " | mortalidad, muertes, defunciones, mueren",
    "mortality+under five": "child mortality, child deaths, children die, children died"
    " | mortalité des enfants, mortalité infanto-juvénile | mortalidad en la niñez",
    "life expectancy": "life expectancy, live to, lived to, life expectancy at birth,"
    " expect to live, expected to"
    " live, lifespan, life span, longevity, live longer, living longer, live longest,"
    " lives longest, how long"
    " | espérance de vie, espérance de vie à la naissance, espérer vivre, longévité"
    " | esperanza de vida, esperanza de vida al nacer, expectativa de vida, esperar vivir",
    "migration": "migration, migrant | migración, migrante",
    "immigration": "immigration, immigrant | inmigración, inmigrante",
    "emigration": "emigration, emigrant | emigración, emigrante",
    "refugees": "refugee | réfugié | refugiado",
    "asylum": "asylum | asile | asilo",
    "displacement": "displaced, displacement | déplacés | desplazados",
    "marriage": "marriage, married | mariage | matrimonio",
    "divorce": "divorce | divorcio",
    "households": "household | ménage | hogar",
    "age": "median age, average age | âge médian, âge moyen | edad mediana, edad media",
    "dependency": "dependency | dépendance | dependencia",
    # The economy
    "gdp": "gdp, gross domestic product, economy, economic output, economic activity, output"
    " | pib, produit intérieur brut, économie, activité économique, activité"
    " | producto interno bruto, producto interior bruto, economía, actividad económica",
    "gdp+growth": "economic growth, economic expansion | croissance économique"
    " | crecimiento económico",
    "gdp+per capita": "richest, richer, poorer, poorest, wealthiest, wealthier, living standards,"
    " standard of living, economic development | plus riche, niveau de vie | más rico",
    "gni": "gni, gnp, gross national income, gross national product, national income"
    " | rnb, revenu national brut | inb, ingreso nacional bruto, renta nacional bruta",
    "income": "income | revenu | ingreso, renta",
    "prices": "prices, consumer prices, all urban consumers,"
    " cpi, cpih, hicp, consumer price index, cost of living"
    " | prix, prix à la consommation, ipc, coût de la vie | precios, precios al consumidor,"
    " precios de consumo, costo de vida",
    "prices+growth": "inflation | inflación",
    "deflator": "deflator | déflateur | deflactor",
    "trade": "trade, trade openness, exports and imports, imports and exports, exports plus"
    " imports | commerce, échanges, commerce extérieur | comercio, apertura comercial",
    "exports": "export, exported | exportation | exportación",
    "imports": "import, imported | importation | importación",
    "balance": "balance, deficit, surplus | solde, excédent | saldo, superávit, balanza",
    "current account": "current account | compte courant | cuenta corriente",
    "fdi": "fdi, foreign direct investment, foreign investment | investissements directs"
    " étrangers | ied, inversión extranjera directa, inversión extranjera",
    "investment": "investment, capital formation | investissement | inversión",
    "remittances": "remittance | envois de fonds, transferts de fonds | remesas",
    "aid": "aid, oda, development assistance | aide publique | ayuda oficial",
    "debt": "debt, borrowing | dette, endettement | deuda",
    "revenue": "revenue, receipts | recettes | recaudación",
    "tax": "tax, taxes, taxation | impôt, fiscale | impuesto, tributario",
    "vat": "vat, value added tax | tva | iva",
    "spending": "spending, expenditure, spent, spends | dépenses | gasto",
    "consumption": "consumption | consommation | consumo",
    "savings": "savings | épargne | ahorro",
    "interest": "interest rate | taux d'intérêt | tasa de interés, tipo de interés",
    "interest+policy": "policy rate, bank rate | taux directeur",
    "interest+credit": "lending rate",
    "exchange rate": "exchange rate | taux de change | tipo de cambio",
    "reserves": "reserves | reservas",
    "credit": "credit, loans, lending | prêts | crédito, préstamos",
    "money": "money supply, broad money | masse monétaire | masa monetaria",
    "accounts": "bank account, account ownership | compte bancaire | cuenta bancaria",
    "mobile money": "mobile money, mobile payments, mobile banking | dinero móvil",
    "productivity": "productivity | productivité | productividad",
    "production": "production, produced, harvest, harvested | récolte | producción, cosecha",
    "yield": "yield | rendement | rendimiento",
    "sales": "sales, turnover | ventes, chiffre d'affaires | ventas",
    "businesses": "businesses, firms, enterprises, companies | entreprises | empresas",
    "agriculture": "agriculture, agricultural, farming, farm, agriculture forestry and fishing"
    " | agricole | agricultura, agrícola, agropecuario, agro",
    "forest": "forest, forestry | forêt, sylviculture | bosque, silvicultura",
    "fishing": "fishing, fisheries | pêche | pesca",
    "livestock": "livestock | bétail, élevage | ganado, ganadería",
    "industry": "industry, industrial | industriel, industrielle | industria",
    "manufacturing": "manufacturing, factories | manufacturier | manufactura, manufacturero",
    "mining": "mining, quarrying | minier, minière | minería",
    "construction": "construction | bâtiment | construcción",
    "services": "services | tertiaire | servicios",
    "tourism": "tourism, tourist, visitors | tourisme | turismo, turista, visitantes",
    "transport": "transport, transportation | transporte",
    "housing": "housing, dwellings, house | logement | vivienda",
    "rents": "rents | loyers | alquiler",
    "food": "food | alimentaire, alimentation | alimentos, alimentario",
    # Work and living conditions
    "unemployment": "unemployment, unemployed, jobless, joblessness, out of work, without work,"
    " without a job, looking for work | chômage, chômeur, sans emploi"
    " | desempleo, desempleado, paro, desocupación, desocupado",
    "employment": "employment, employed, jobs, employees | emploi | empleo, ocupados, ocupación",
    "underemployment": "underemployment, underemployed | sous-emploi | subempleo",
    "labour force": "labour force, labor force, workforce, workers, economically active"
    " | population active, actifs, main-d'œuvre | fuerza laboral, fuerza de trabajo,"
    " población activa, población económicamente activa",
    "participation": "participation, activity rate | taux d'activité | participación laboral",
    "vacancies": "vacancies | postes vacants | vacantes",
    "wages": "wage, earnings, salary | salaire, rémunération | salario, sueldo",
    "poverty": "poverty, poor, live on less, lived on less, living on less, poverty line,"
    " poverty headcount | pauvreté, pauvres"
    " | pobreza, pobres",
    "inequality": "inequality, gini, unequal, income inequality | inégalité | desigualdad",
    "hunger": "hunger, undernourishment, undernourished, malnutrition, food insecurity"
    " | faim, sous-alimentation | hambre, subalimentación, desnutrición",
    "pensions": "pension, social protection | retraite, protection sociale | jubilación",
    "crime": "crime, offences | criminalité | delitos, delincuencia",
    "homicide": "homicide, murder | meurtre | homicidio, asesinato",
    "prisoners": "prisoners, prison | détenus | presos",
    "parliament": "parliament, parliamentary | parlement | parlamento",
    "military": "military, defence, defense | militaire | militar",
    # Health and education
    "health": "health, healthcare | santé | salud, sanitario",
    "doctors": "doctors, physicians | médecins | médicos",
    "nurses": "nurses | infirmiers | enfermeras",
    "hospitals": "hospital | hôpital, hôpitaux",
    "hospital beds": "hospital beds | lits d'hôpital | camas de hospital",
    "vaccination": "vaccination, vaccinated, immunization, immunisation | vacunación",
    "hiv": "hiv | vih, sida",
    "malaria": "malaria | paludisme | paludismo",
    "tuberculosis": "tuberculosis | tuberculose",
    "stunting": "stunting, stunted | retard de croissance | retraso del crecimiento",
    "obesity": "obesity, obese | obésité | obesidad",
    "overweight": "overweight | surpoids | sobrepeso",
    "smoking": "smoking, smokers, tobacco | tabac, tabagisme | tabaco, fumadores",
    "suicide": "suicide | suicidio",
    "contraception": "contraception, contraceptive | anticonceptivos",
    "literacy": "literacy, literate, read and write, can read | alphabétisation, alphabétisme,"
    " lire et écrire | alfabetización, alfabetismo, leer y escribir",
    "illiteracy": "illiteracy, illiterate | analphabétisme, analphabète | analfabetismo",
    "education": "education, school, schooling | école, scolaire | educación, escuela, escolar",
    "enrolment": "enrolment, enrollment, enrolled, pupils, students, learners"
    " | scolarisation,"
    " d'élèves, des élèves, les élèves, étudiants | matrícula, matriculación, alumnos, estudiantes",
    "completion": "completion | achèvement | finalización",
    "teachers": "teachers | enseignants | docentes, maestros",
    "research": "research and development | recherche et développement | investigación",
    # Infrastructure and the environment
    "internet": "internet, online, on line, the web, connectivity, internet use, internet usage,"
    " internet users, internet access, internet penetration | en ligne, internaute"
    " | en línea, internauta, conectividad",
    "mobile": "mobile, cellular, cell phone, cellphone, mobile phone, sim, sim cards, phone"
    " | téléphonie mobile, portable | móvil, celular, telefonía móvil",
    "smartphones": "smartphone | teléfono inteligente",
    "broadband": "broadband | haut débit, large bande | banda ancha",
    "telephone": "landline, fixed telephone | téléphone fixe | teléfono fijo, telefonía fija",
    "computers": "computer | ordinateur | computadora, ordenador",
    "electricity": "electricity, electrification, electrified, power, electric"
    " | électricité, électrique | electricidad, electrificación, eléctrica, energía eléctrica",
    "energy": "energy | énergie | energía",
    "fuel": "fuel | carburant | combustible",
    "petrol": "petrol, gasoline | gasolina",
    "diesel": "diesel | gazole | gasóleo",
    "oil": "oil | pétrole | petróleo",
    "cooking": "cooking | cuisson | cocinar",
    "water": "water, drinking water | eau, eau potable | agua, agua potable",
    "sanitation": "sanitation, toilets | assainissement | saneamiento",
    "emissions": "emissions, carbon, greenhouse | carbone | emisiones, carbono",
    "pollution": "pollution, air quality | contaminación",
    "land": "land area | superficie, terres | tierras",
    "arable land": "arable | tierras cultivables",
    "area harvested": "area harvested, harvested area | superficie récoltée | superficie cosechada",
    "area planted": "area planted, planted area, area sown | superficie sembrada",
    "rainfall": "rainfall, precipitation | pluviométrie | precipitación, lluvia",
    "temperature": "temperature | temperatura",
    "waste": "waste | déchets | residuos",
    "roads": "roads | routes | carreteras",
    "vehicles": "vehicles | voitures | vehículos",
}

# What makes another series of the same subject.
QUALIFIERS = {
    "growth": "growth, growth rate | croissance | crecimiento",
    "per capita": "per capita, capita, for each of, per person, per head, a head,"
    " per inhabitant, per resident, for every resident, for each resident, for every person"
    " | par habitant, par tête, par personne | por habitante, por persona",
    "ppp": "ppp, purchasing power, purchasing power parity, international dollars"
    " | ppa, parité de pouvoir d'achat | paridad de poder adquisitivo, dólares internacionales",
    "constant prices": "constant, constant prices, real, in real terms, inflation-adjusted,"
    " adjusted for inflation | prix constants, en volume, réel, réelle | precios constantes",
    "current prices": "current prices, nominal, current us, current dollars, current lcu,"
    " current international, in dollar terms | prix courants, dollars courants, en valeur"
    " | precios corrientes, dólares corrientes, precios actuales",
    "rural": "rural, countryside, villages | ruraux, campagnes | campo",
    "urban": "urban, urbanisation, urbanization, urbanised, urbanized, cities, towns"
    " | urbain, villes, citadins | urbano, urbana, urbanización, ciudades",
    "female": "female, women, woman, girls | femmes, féminin, filles"
    " | mujeres, femenino, femenina, niñas",
    "male": "male, men, boys | hommes, masculin, garçons | hombres, masculino, masculina, varones",
    "youth": "youth, young, young people, adolescent, teenagers, teenage | jeunes"
    " | jóvenes, juvenil",
    "children": "child, children | enfants | niños",
    "under five": "under five, under 5, under fives, under 5s, children under five, children"
    " under 5, before their fifth birthday, before age five, before age 5, before the age of five,"
    " before turning five, under the age of five, under age five, fifth birthday, age of five"
    " | moins de cinq ans, moins de 5 ans, enfants de moins de cinq ans,"
    " enfants de moins de 5 ans"
    " | menores de cinco años, menores de 5 años, niños menores de cinco años",
    "infant": "infant, first birthday | infantile, nourrissons | infantil",
    "neonatal": "neonatal | néonatale",
    "maternal": "maternal, mothers | maternelle | materna",
    "adult": "adult | adultos",
    "elderly": "elderly, older people, pensioners, seniors | personnes âgées | adultos mayores",
    "working age": "working age | en âge de travailler | en edad de trabajar",
    "disability": "disability, disabled | handicap | discapacidad",
    "indigenous": "indigenous | autochtones | indígenas",
    "graduates": "graduates | diplômés | graduados, titulados",
    "primary": "primary | primaire | primaria",
    "secondary": "secondary | secondaire | secundaria",
    "tertiary": "tertiary, university, higher education | enseignement supérieur | terciaria",
    "public": "public sector, government, central government | secteur public, publique"
    " | sector público, pública",
    "private": "private | privé | privado, privada",
    "external": "external, foreign | extérieure, étrangère | externa, extranjera",
    "informal": "informal | informel, informelle | informalidad",
    "long term": "long term, long-run | longue durée | larga duración",
    "part time": "part time | temps partiel | tiempo parcial",
    "core": "core, underlying, less food and energy,"
    " excluding food and energy | sous-jacente | subyacente",
    "producer": "producer, wholesale, factory gate | producteur | productor, mayorista",
    "goods": "goods, merchandise | marchandises, de biens, les biens"
    " | mercancías, de bienes, los bienes",
    "renewable": "renewable | renouvelable | renovable",
    "healthy": "healthy | en bonne santé | saludable",
    "national line": "national poverty line, national line | seuil national | línea nacional",
    "multidimensional": "multidimensional | multidimensionnelle",
    "capital city": "the capital | la capitale | la capital",
    "ownership": "owned, owns, ownership, owners | possèdent, possède | poseen, posee",
    "fixed": "fixed | fijo, fija",
    "policy": "monetary policy | politique monétaire | política monetaria",
    "net": "net | nette | neto, neta",
    "seasonally adjusted": "seasonally adjusted | cvs | desestacionalizado",
}

# Phrases in which a word of the tables above means something else.
NO_CONCEPT = (
    "in power, net of, on balance, real estate, young country, fiscal year | est revenu,"
    " sont revenus, année fiscale,"
    " au service | en el campo de, año fiscal"
)
# Qualifiers that a writer need not say, because the plain word means them.
USUAL = {"current prices", "adult", "fixed", "seasonally adjusted"}
# Subjects that are also what a share is taken of: "of the population", "of GDP".
BASES = {"population", "labour force", "gdp"}
# Looser words for a subject: "income per person" is said of GDP and of national income.
LOOSELY = {"income": {"gdp", "gni"}, "children": {"under five"}}
# A writer names one of each family at a time: "rural" takes the place of an earlier "urban".
FAMILIES = [
    {"rural", "urban", "capital city"},
    {"female", "male"},
    {"youth", "children", "under five", "infant", "neonatal", "adult", "elderly", "working age"},
    {"primary", "secondary", "tertiary"},
    {"public", "private"},
    {"constant prices", "current prices"},
]
# How money is valued. A writer often leaves these out.
PRICE_BASES = {"constant prices", "current prices", "ppp"}
# What may be said of a concept without meaning another series.
GOES_WITH = {
    "fertility": {"female", "children", "births"},
    "life expectancy": {"births", "infant", "children"},
    "under five": {"children", "births"},
    "infant": {"children", "births"},
    "maternal": {"female", "births"},
    "unemployment": {"labour force"},
    "participation": {"labour force"},
    "enrolment": {"education", "children"},
    "completion": {"education", "enrolment", "children"},
    "stunting": {"children", "under five"},
    "vaccination": {"children"},
    "broadband": {"internet"},
    "poverty": {"income"},
    "inequality": {"income"},
    "trade": {"goods", "services", "external"},
    "growth": {"constant prices"},
    "wages": {"employment", "labour force"},
    "agriculture": {"forest", "fishing"},
    "exports": {"revenue", "wages", "sales"},
    "revenue": {"public"},
    "debt": {"public"},
}
