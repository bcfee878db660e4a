import shutil
import sys
from pathlib import Path

import docx
import numpy as np
import pytest
from helpers import free_port, listening
from langchain_core.documents import Document

import workshop as w
from workshop_kit.retrieval.documents import citation


def pdf(*pages):
    """A minimal PDF with one line of text on each page."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for n, text in enumerate(pages):
        stream = f"BT /F 12 Tf 20 700 Td ({text}) Tj ET" if text else ""
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {5 + 2 * n} 0 R/Resources<</Font<</F 3 0 R>>>>>>"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return f"{body}xref\n0 {size}\n{index}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()


@pytest.fixture
def office(tmp_path):
    (tmp_path / "report.pdf").write_bytes(
        pdf("A foreword.", "", "We drew a random sample of villages.")
    )
    (tmp_path / "scan.pdf").write_bytes(pdf(""))
    (tmp_path / "broken.docx").write_bytes(b"not a document")
    (tmp_path / "photo.jpg").write_bytes(b"")
    (tmp_path / "note.txt").write_bytes("Enquête sur les ménages.\r\nRésultats.".encode("utf-16"))
    memo = docx.Document()
    memo.add_heading("Budget", 1)
    memo.add_paragraph("Fieldwork costs rose.")
    memo.add_table(1, 2).rows[0].cells[1].text = "Fuel"
    memo.save(tmp_path / "memo.docx")
    return tmp_path


def test_each_format_keeps_its_place_and_what_is_unreadable_is_named(office, capsys):
    chunks = {citation(c): c.page_content for c in w.split_sections(w.load_documents(office))}
    assert list(chunks) == [
        "memo.docx, Budget",
        "note.txt",
        "report.pdf, page 1",
        "report.pdf, page 3",
    ]
    assert "Fuel" in chunks["memo.docx, Budget"]
    assert chunks["note.txt"].endswith("Enquête sur les ménages.\nRésultats.")
    warnings = capsys.readouterr().err
    for words in (
        "scan.pdf. It holds no text",
        "broken.docx. It is damaged",
        "photo.jpg",
        "report.pdf has no text on page 2",
    ):
        assert words in warnings
    with pytest.raises(w.WorkshopError, match="OCR"):
        w.load_documents(office / "scan.pdf")


def test_splitting_loses_no_word_and_repeats_no_id():
    text = "# T\nIntro.\n## A\n" + "A short sentence. " * 40 + "word " * 90 + "\n## A\nAgain."
    chunks = w.split_sections([Document(text, metadata={"source": "a.md", "title": "T"})], 100)
    bodies = [chunk.page_content.split("\n", 1)[1] for chunk in chunks]
    assert (
        " ".join(bodies).split()
        == [x for x in text.split() if x not in ("#", "##", "T")][:1]
        + ("A short sentence. " * 40 + "word " * 90 + "Again.").split()
    )
    assert max(map(len, bodies)) <= 100
    assert len({chunk.id for chunk in chunks}) == len(chunks)


def test_ties_break_by_id_and_rebuilding_adds_nothing():
    text = w.split_sections(w.load_documents())[0].page_content
    copies = [Document(text, id=f"c{n:02}") for n in reversed(range(30))]
    for _ in range(2):
        store = w.build_store(copies)
        assert [found.id for found in store.similarity_search(text, k=3)] == ["c00", "c01", "c02"]
        assert len(store.similarity_search(text, k=99)) == 30


def test_new_text_with_no_model_says_how_to_get_it():
    with pytest.raises(w.WorkshopError, match="workshop doctor --download"):
        w.embed("A sentence that is in no lesson.")


def test_the_shipped_vectors_are_the_real_models(embedder, monkeypatch):
    texts = [chunk.page_content for chunk in w.split_sections(w.load_documents())]
    computed = w.embed(texts)
    monkeypatch.delenv("WORKSHOP_EMBEDDING_MODEL")
    assert np.allclose(w.embed(texts), computed, atol=1e-4)


def test_a_learners_documents_are_searched_by_meaning(office, embedder):
    store = w.build_store(w.split_sections(w.load_documents(office)))
    assert (
        citation(store.similarity_search("How were the settlements selected?", k=1)[0])
        == "report.pdf, page 3"
    )


@pytest.mark.slow
def test_a_chroma_server_gives_the_same_results(tmp_path):
    chunks, port = w.split_sections(w.load_documents()), free_port()
    chroma = shutil.which("chroma", path=Path(sys.executable).parent)
    with pytest.raises(w.WorkshopError, match="chroma run"):
        w.build_store(chunks, f"http://127.0.0.1:{port}")
    with listening(
        [chroma, "run", "--path", tmp_path, "--host", "127.0.0.1", "--port", port], port
    ) as url:
        stores = [w.build_store(chunks, url), w.build_store(chunks, url), w.build_store(chunks)]
        w.build_store(chunks[:2], url)
        found = [[c.id for c in store.similarity_search(w.MAIN_QUESTION, k=99)] for store in stores]
    assert found[0] == found[1] == found[2]
    assert len(found[0]) == len(chunks)


def test_accents_and_spaces_have_one_spelling(tmp_path):
    (tmp_path / "a.md").write_text("# Enque\u0302te \nLes\u00a0ménages. \nFin.", encoding="utf-8")
    [chunk] = w.split_sections(w.load_documents(tmp_path))
    assert chunk.page_content == "Enquête\nLes ménages.\nFin."


@pytest.mark.parametrize(
    "front",
    [
        "---\ndate: 2024-03-01\n---\n",
        "\ufeff\r\n---\r\n\r\ndate:\t'2024-03-01' \r\n\r\n---\r\n",
        "---\ntags:\n  - prices\n- food\n# a comment\ndate: 2024-03-01\n---\n",
    ],
)
def test_front_matter_as_people_type_it(tmp_path, front):
    (tmp_path / "a.md").write_bytes(f"{front}# Prices\nText.\n\n---\nMore.".encode())
    [document] = w.load_documents(tmp_path)
    assert document.metadata == {"title": "Prices", "date": "2024-03-01", "source": "a.md"}
    assert document.page_content == "# Prices\nText.\n\n---\nMore."
