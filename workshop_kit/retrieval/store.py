"""The vector store: Chroma, with results in the same order on every machine."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import chromadb
from chromadb.api import ClientAPI
from chromadb.config import Settings
from langchain_chroma import Chroma
from langchain_core.documents import Document

from workshop_kit.errors import DataError, WorkshopError
from workshop_kit.retrieval.documents import load_documents, split_sections
from workshop_kit.retrieval.embeddings import CourseEmbeddings, chosen_model

BATCH = 2_000


class Store(Chroma):
    """LangChain's Chroma store, with ties broken by id. Scores are cosine distances."""

    def similarity_search_with_score(
        self, query: str, k: int = 4, *args: Any, **kwargs: Any
    ) -> list[tuple[Document, float]]:
        if k < 1:
            raise DataError("k is the number of passages to return, so it must be at least 1.")
        asked = k + 4
        while True:  # fetch until the ties for the last place are all in
            found = super().similarity_search_with_score(query, asked, *args, **kwargs)
            found.sort(key=lambda hit: (round(hit[1], 5), hit[0].id))
            if len(found) < asked or round(found[-1][1], 5) != round(found[k - 1][1], 5):
                return found[:k]
            asked *= 2


def _client(server: str | None) -> ClientAPI:
    settings = Settings(anonymized_telemetry=False)
    if server is None:
        return chromadb.EphemeralClient(settings)
    try:
        url = urlsplit(server if "://" in server else f"http://{server}")
        secure, token = url.scheme == "https", os.environ.get("WORKSHOP_CHROMA_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else None
        port = url.port or (443 if secure else 8000)
        return chromadb.HttpClient(url.hostname or "", port, secure, headers, settings)
    except Exception:  # Chroma raises bare exceptions here
        raise WorkshopError(
            f"No Chroma server answers at {server.rpartition('@')[2]}. Start one with "
            "`chroma run`, and give its address like http://localhost:8000."
        ) from None


def build_store(
    chunks: Iterable[Document], server: str | None = None, *, embedding_model: str | None = None
) -> Store:
    """A searchable store of the chunks: in memory, or on the Chroma server at `server`.

    In memory, each build starts afresh. On a server, the collection is named after its content:
    building again resumes or reuses it, and never touches another collection.
    """
    chunks = list(chunks)
    if not chunks:
        raise DataError("There are no chunks to store. Load some documents first.")
    embeddings = CourseEmbeddings(embedding_model)
    by_id: dict[str, Document] = {}
    for number, chunk in enumerate(chunks):
        key = chunk.id or f"chunk-{number:07}"
        by_id[key if by_id.get(key, chunk) == chunk else f"{key}~{number}"] = chunk
    content = [embeddings.model, sorted((k, c.page_content, c.metadata) for k, c in by_id.items())]
    digest = hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
    store = Store(
        f"workshop-{digest[:24] if server else uuid.uuid4().hex}",
        embeddings,
        client=_client(server),
        collection_metadata={"hnsw:space": "cosine", "hnsw:search_ef": 400},
    )
    keys = list(by_id)
    for start in range(0, len(keys), BATCH):
        batch = keys[start : start + BATCH]
        present = set(store.get(batch, include=[])["ids"])
        if missing := [key for key in batch if key not in present]:
            store.add_documents([by_id[key] for key in missing], ids=missing)
    return store


@cache
def _course_store(embedding_model: str) -> Store:
    return build_store(split_sections(load_documents()), embedding_model=embedding_model)


def course_store() -> Store:
    """The store of the course's own documents."""
    return _course_store(chosen_model())
