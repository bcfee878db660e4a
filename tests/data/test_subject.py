import sys

import pytest
from helpers import ROOT, copy_course, run

from workshop_kit.data.course import Subject, read_subject
from workshop_kit.errors import DataError

GOOD = 'question = "Où?"\ncountries = ["Sénégal", "Ghana"]\nindicators = ["SP.POP.TOTL"]\n'


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "course.toml"
    path.write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_subject(path) == Subject("Où?", ["Sénégal", "Ghana"], ["SP.POP.TOTL"])


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (GOOD.replace('"Où?"', "“Où?”").encode(), "straight quotes"),
        (GOOD.encode("cp1252"), "UTF-8"),
        (GOOD.replace("question", "questoin").encode(), "question = "),
        (GOOD.replace('["SP.POP.TOTL"]', '"SP.POP.TOTL"').encode(), "indicators = "),
        (GOOD.replace('"Sénégal", "Ghana"', "").encode(), "countries = "),
    ],
)
def test_a_mistake_is_named_with_its_remedy(tmp_path, content, remedy):
    (tmp_path / "course.toml").write_bytes(content)
    with pytest.raises(DataError, match=remedy):
        read_subject(tmp_path / "course.toml")


def test_an_instructors_copy_is_used_and_may_lack_the_file(tmp_path):
    environment = copy_course(tmp_path) | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", "import workshop as w; print(w.COUNTRIES[-1])"]
    (tmp_path / "data" / "course.toml").write_text(GOOD, encoding="utf-8")
    assert run(*command, env=environment).stdout.strip() == "Ghana"
    (tmp_path / "data" / "course.toml").unlink()
    assert run(*command, env=environment).stdout.strip() == "Rwanda"
