from datetime import date

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import workshop as w


def edited(path, change):
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (0.34976, "0.0%", "34.976|%"),
        (35, '0"%"', "35|%"),
        (6033000, "#,##0,", "6033"),
        (6033000, '0.0,,"M"', "6033000"),
        (7.25, '0.0" p"', "7.25|||provisional"),
        (-5.2, "0.0;(0.0)", "-5.2"),
    ],
)
def test_a_number_is_on_the_scale_that_is_shown(save, records, value, number_format, expected):
    path = save(f"Country|2020\nKenya|{value}", "x.xlsx", formats={"B2": number_format})
    assert records(path) == [f"x|KEN|2020|{expected}"]


def test_raised_text_is_a_footnote(save, records):
    def raised(text, mark):
        return CellRichText(text, TextBlock(InlineFont(vertAlign="superscript"), mark))

    def change(book):
        sheet = book.active
        sheet["A1"], sheet["A3"] = raised("Schools", "1"), raised("Kenya", "a")
        sheet["B2"], sheet["B3"] = raised("2020", "3"), raised("125", "2")

    path = edited(save("_\nCountry|_\n_|_\n2 Estimated by the ministry", "x.xlsx"), change)
    assert records(path) == ["Schools|KEN|2020|125|||estimate"]


def test_merged_cells_stand_for_all_that_they_cover(save, records):
    rows = "Country|Year|Pupils|\n||Boys|Girls\nKenya|2019|1|2\n|2020|3|4"
    found = records(save(rows, "x.xlsx", merges=["A1:A2", "B1:B2", "C1:D1", "A3:A4"]))
    assert found[2:] == ["Pupils (Girls)|KEN|2019|2", "Pupils (Girls)|KEN|2020|4"]


@pytest.mark.parametrize(
    ("months", "periods"),
    [
        ((6, 18), ["2020", "2021"]),
        ((3, 6), ["2020-Q1", "2020-Q2"]),
        ((3, 4), ["2020-03", "2020-04"]),
    ],
)
def test_a_date_is_the_period_that_its_spacing_shows(save, records, months, periods):
    def change(book):
        for month in months:
            book.active.append([date(2020 + month // 12, month % 12, 28), 1.5])

    found = records(edited(save("Date|Value", "x.xlsx"), change))
    assert found == [f"x|_|{period}|1.5" for period in periods]


def test_hidden_and_bad_sheets_are_named_and_block_nothing(save, records, capsys):
    def change(book):
        for title, value in (("Draft", 999), ("Typo", "1o5")):
            sheet = book.create_sheet(title)
            sheet.append(["Country", 2020, 2021])
            sheet.append(["Kenya", 1, value])
        book["Draft"].sheet_state = "hidden"

    path = edited(save("Pupils\nCountry|2020\nKenya|1.5", "x.xlsx"), change)
    assert records(path) == ["Pupils|KEN|2020|1.5"]
    said = capsys.readouterr().err
    assert "Draft: It is hidden" in said and "Typo: Line 2, column 2021: '1o5'" in said
    assert records(path, sheet="Draft")[1] == "Draft|KEN|2021|999"
    with pytest.raises(w.WorkshopError, match="'1o5' is not a number"):
        records(path, sheet="Typo")


def test_a_tab_can_name_the_period(save, records):
    def change(book):
        book.active.title = "2020"
        book.copy_worksheet(book.active).title = "2021"

    found = records(edited(save("Province|Pupils\nEastern|15", "x.xlsx"), change))
    assert found == ["Pupils|Eastern|2020|15", "Pupils|Eastern|2021|15"]


def test_a_stray_far_cell_changes_nothing(save, records):
    path = edited(
        save("Country|2020\nKenya|1.5", "x.xlsx"), lambda book: book.active.cell(10**6, 16_384, "x")
    )
    assert records(path) == ["x|KEN|2020|1.5"]


def test_a_typed_count_among_real_counts(tmp_path, records):
    book = openpyxl.Workbook()
    for row in [
        ["Type", 2021, 2022, 2023],
        ["Goats", 9831, 9860, 9950],
        ["Pigs", 7679, "7,576 p", 8058],
    ]:
        book.active.append(row)
    book.save(tmp_path / "herds.xlsx")
    assert any("|2022|7576|" in record for record in records(tmp_path / "herds.xlsx"))
