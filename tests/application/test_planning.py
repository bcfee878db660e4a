"""How questions are read. The model is scripted, so these test the rules alone."""

import pandas as pd
import pytest
from application.scripted import Scripted

import workshop as w
from workshop_kit.application import words
from workshop_kit.verifier.phrases import key_of, listed

PRICES = """\
Indicator,Period,Value
Consumer price index,2024-03,100.0
Consumer price index,2025-01,103.5
Consumer price index,2025-02,104.1
Consumer price index,2025-03,106.2
"""
REVENUE = """\
Government revenue (K million)
Item,2022/23,2023/24
Tax revenue,800,900
Non-tax revenue,200,300
Total revenue,1000,1200
"""
JOBS = """\
Indicator,Province,2023,2024
"Unemployment rate, total (%)",Hillside,8.0,7.5
"Unemployment rate, total (%)",Lakeside,12.0,13.5
"Unemployment rate, female (%)",Hillside,9.0,8.5
"Unemployment rate, female (%)",Lakeside,14.0,15.5
Poverty rate (%),Hillside,30.0,29.0
"""


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    (folder / "prices.csv").write_text(PRICES)
    (folder / "jobs.csv").write_text(JOBS)
    (folder / "revenue.csv").write_text(REVENUE)
    catalog = w.Catalog()
    catalog.add(folder)
    return catalog


def ask(question, catalog, **options):
    return w.ask(question, model=options.pop("model", Scripted()), catalog=catalog, **options)


@pytest.mark.parametrize(
    ("question", "reading"),
    [
        ("kenya population 2020", "the value; Population, total; Kenya; 2020"),
        ("Quelle était la population du Sénégal en 2020 ?", "the value; Population, total; Senegal; 2020"),
        ("How many Rwandans are online?", "the share as a number of people; Individuals using"),
        ("Kenya's population and its GDP growth in 2020?", "Population, total and GDP growth"),
        ("How much did Ghana's economy grow in 2021?", "the value; GDP growth"),
        ("When did Kenya's economy last shrink?", "the last time below 0; GDP growth"),
        ("How many times did Nigeria's economy shrink since 2010?", "the count below 0"),
        ("In which years was Nigeria's GDP growth negative?", "the count below 0"),
        ("In which year did Kenya's population exceed 50 million?", "the first time above"),
        ("When did Kenya's population pass 50 million?", "the first time above 50,000,000"),
        ("When were more than half of Indians first online?", "the first time above 50;"),
        ("What was Kenya's highest GDP growth?", "the highest point; GDP growth (annual %); Kenya"),
        ("Which country was richest in 2020?", "the highest places; GDP per capita"),
        ("In percent, how much larger was Kenya's population in 2020 than in 2010?", "the change in percent"),
        ("What was the total population of Kenya and Uganda in 2020?", "the sum;"),
        ("How has Ghana's population changed over the last five years?", "Ghana; 2019 and 2024"),
        ("What was the CPI in February 2025?", "Consumer price index; February 2025"),
        ("What is the latest consumer price index?", "March 2025, the latest with data"),
        ("How did the CPI change from January to March 2025?", "January 2025 and March 2025"),
        ("What was the average CPI in 2025?", "the simple mean; Consumer price index; January 2025 to March 2025"),
        ("What was inflation in March 2025?", "the change in percent; Consumer price index; March 2024"),
        ("What share of people in Hillside live below the poverty line?", "the value; Poverty rate"),
        ("Was Kenya's GDP growth above 5% in 2021?", "the value; GDP growth"),
        ("What was non-tax revenue in FY2023/24?", "Non-tax revenue"),
        ("What share of revenue came from taxes in 2022/23?", "one as a percentage of the other"),
        ("Which province had the worst unemployment in 2024?", "the highest places; Unemployment rate, total"),
        ("What was the jobless rate for women in Lakeside in 2023?", "female (%); Lakeside; 2023"),
    ],
)  # fmt: skip
def test_how_a_question_is_read(office, question, reading):
    answer = ask(question, office)
    assert reading in answer.reading
    assert answer.proven and any(check.is_clean for check in answer.checks)
    assert answer.text.endswith(answer.reading)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What was youth unemployment in Hillside?", "Unemployment rate, total"),
        ("What was Kenya's GDP in 2020?", "GDP per capita"),
        ("What was the rural population of Kenya?", '"rural"'),
        ("What was Kenya's GDP per capita in euros?", '"euros"'),
        ("How many people work in Kenya?", '"work"'),
        ("How many people were born in Kenya in 2020?", '"born"'),
        ("How many years longer do people live in India than in Kenya?", '"longer"'),
        ("What share of Kenyans do not use the internet?", '"not"'),
        ("What was the population of Wakanda?", '"Wakanda"'),
        ("What is the population of Congo?", "more than one place"),
        ("What was the unemployment rate in 2024?", "Lakeside"),
        ("What share of Kenyans over 65 used the internet in 2020?", "that limit"),
        ("What was the poverty line in Hillside?", "the amount of the line"),
        ("Which large country had the highest GDP growth in 2020?", '"large"'),
        ("Which landlocked country had the highest GDP growth in 2020?", '"landlocked"'),
        ("What was Kenya's GDP growth the year before the pandemic?", '"before"'),
        ("When was Kenya's GDP growth last this high?", '"this high"'),
        ("What was VAT revenue in 2022/23?", '"VAT"'),
        ("What was total tax revenue over 2022/23 to 2023/24?", "the sum"),
        ("What was tax revenue in US dollars?", '"dollars"'),
        ("How many people are unemployed in Hillside?", "has a share"),
        ("What is the forecast for Kenya's GDP growth?", "Name the period"),
        ("What was Kenya's monthly GDP growth in 2020?", '"monthly"'),
        ("When did inflation pass 5%?", "levels, not growth rates"),
        ("Which country has the best population?", "the highest"),
    ],
)
def test_a_near_or_unclear_question_gets_choices_and_no_figure(office, question, words):
    answer = ask(question, office)
    assert answer.checks == [] and answer.results == []
    assert words in answer.plain


def test_the_model_cannot_put_in_another_series(office):
    model = Scripted(form={"series": ["GDP growth (annual %)"], "kind": "ranking"})
    answer = ask("What was Kenya's population in 2020?", office, model=model)
    assert list(answer.observations) == ["SP.POP.TOTL:KEN:2020"]


def test_a_word_that_code_does_not_know_needs_the_models_agreement(office):
    question = "Kindly divulge Kenya's GDP per capita for 2020."
    assert "divulge" in ask(question, office).plain  # agreed, and the reader is told
    assert ask(question, office, model=Scripted(form={"series": ["none"]})).checks == []


def test_a_follow_up_keeps_what_it_does_not_say(office):
    answer = ask("What was unemployment in Hillside in 2023?", office)
    for question, value in [("And in Lakeside?", 12), ("For women?", 14), ("And in 2024?", 15.5)]:
        answer = ask(question, office, history=[answer])
        assert list(answer.table["value"]) == [value]


def test_a_run_and_a_ranking_come_with_a_chart(office):
    (lines,) = ask("Show the CPI month by month in 2025.", office).charts
    assert [list(line.values()) for line in lines.lines.values()] == [[103.5, 104.1, 106.2]]
    (bars,) = ask("Rank the provinces by unemployment in 2024.", office).charts
    assert list(bars.lines.values()) == [{"Lakeside": 13.5, "Hillside": 7.5}]
    assert "jobs.csv" in bars.source


def test_no_phrase_is_two_different_cues():
    meanings = {}
    for names, phrases in words.CUES.items():
        for phrase in listed(phrases):
            assert meanings.setdefault(key_of(phrase), names) == names, phrase


@pytest.mark.parametrize(
    ("table", "question", "expected"),
    [
        (
            "Province,Year,Poverty rate (%)\nHill,2022,30\nLake,2022,70\nCoast,2022,50",
            "Which province is the poorest?",
            "Lake had the highest",
        ),
        (
            "Province,Year,Poverty rate (%)\nHill,2022,30\nLake,2022,70\nCoast,2022,50",
            "Which is the richest province?",
            "Hill had the lowest",
        ),
        (
            "Year,Inflation (%)\n2021,14\n2022,11\n2023,9\n2024,7",
            "When did inflation first drop into single digits?",
            "first below 10% in 2023",
        ),
        (
            "Year,Inflation (%)\n2021,2\n2022,-1\n2023,3\n2024,1",
            "When did prices last fall?",
            "last below zero in 2022",
        ),
        (
            "Country,Year,Inflation (%)\nPeru,2022,8\nChile,2022,12",
            "How many economies had inflation above 10% in 2022?",
            "1 of 2",
        ),
        (
            "Province,Year,Male,Female\nHill,2022,90,95\nLake,2022,70,71",
            "By how many did females outnumber males in Hill?",
            "5 higher",
        ),
        (
            REVENUE,
            "Which fiscal year had the lowest non-tax revenue?",
            "was at its lowest in 2022/23",
        ),
    ],
)
def test_idioms(tmp_path, table, question, expected):
    (tmp_path / "table.csv").write_text(table)
    catalog = w.Catalog()
    catalog.add(tmp_path / "table.csv")
    answer = ask(question, catalog)
    assert expected in answer.plain
    assert "did not pass" not in answer.plain


MIXED = """\
Indicator,Period,Value
Consumer price index,2024,101.0
Consumer price index,2025,108.0
"""
MIXED += "".join(
    f"Consumer price index,{2024 + n // 12}-{n % 12 + 1:02},{120 if n == 17 else 95 + n * 0.5}\n"
    for n in range(27)
)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("In which month of 2025 was the consumer price index highest?", "in June 2025, at 120"),
        ("What was the highest CPI in 2025?", "in June 2025, at 120"),
        ("When was the CPI highest?", "in June 2025, at 120"),
        ("In which year was the CPI highest?", "in 2025, at 108"),
        ("When did the CPI last fall?", "last fell in July 2025"),
        ("Show the CPI for each month of 2024", "January 2024 to December 2024"),
        ("How did the CPI change over the last six months?", "September 2025 and March 2026"),
        ("What was the CPI in 2025?", "was 108"),
        ("What was the CPI at the end of 2025?", "106.5 in December 2025"),
        ("What was the CPI at the start of 2025?", "101.0 in January 2025"),
        ("What was the CPI in the last month of 2024?", "100.5 in December 2024"),
        ("How did the CPI change from the end of 2024 to the end of 2025?", "December 2024 and"),
        ("What was Kenya's population at the end of 2020?", "no separate figure for the end"),
        ("Did the CPI ever exceed 110?", "first above 110 in June 2025"),
        ("How many mobile subscriptions did Kenya have in 2020?", "not the number itself"),
        ("In which quarter was the CPI highest?", "no quarterly figures"),
        ("In which month did Kenya's GDP growth peak?", "no monthly figures"),
        ("What was Kenya's highest GDP growth in 2021?", "needs several figures"),
    ],
)
def test_the_words_choose_between_a_year_and_its_months(tmp_path, question, words):
    (tmp_path / "prices.csv").write_text(MIXED)
    catalog = w.Catalog()
    catalog.add(tmp_path)
    assert words in ask(question, catalog).plain


@pytest.mark.parametrize(
    ("series", "other"),
    [
        ("Petrol price", "diesel price"),
        ("Fuel imports", "diesel imports"),
        ("Rice imports", "imports"),
        ("Immigration", "emigration"),
        ("Policy rate", "lending rate"),
        ("Solar electricity production", "wind electricity production"),
        ("Maize area harvested", "maize area planted"),
        ("Hospital beds", "number of hospitals"),
        ("Air passengers", "air freight"),
    ],
)
def test_a_kind_of_a_thing_is_not_its_sibling_or_its_whole(series, other):
    catalog = w.Catalog()
    catalog.add(pd.DataFrame({"Indicator": [series], "Country": "Ghana", 2022: 40.5, 2023: 43.5}))
    for named, is_ticked in ((series.lower(), True), (other, False)):
        answer = ask(f"What was the {named} in Ghana in 2023?", catalog)
        review = w.review(f"In 2023, the {named} in Ghana was 43.5.", catalog=catalog)
        assert bool(answer.checks) == review.checks[0].is_clean == is_ticked
