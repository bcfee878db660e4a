"""Turns text into vectors: from the shipped store if it is there, else with an ONNX model."""

import base64
import hashlib
import json
import os
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from langchain_core.embeddings import Embeddings
from numpy.typing import NDArray
from tqdm import tqdm

from workshop_kit.errors import WorkshopError
from workshop_kit.paths import DATA, JOURNAL_VARIABLE, write_whole

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MAX_TOKENS = 256
FORMAT = 1
Vector = NDArray[np.float32]
_computed: dict[tuple[str, str], Vector] = {}


def text_key(text: str) -> str:
    """The name under which a text's vector is stored."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:20]


@cache
def stored_vectors() -> dict[str, str]:
    """The default model's vectors for the course's texts, as base64 by text key."""
    try:
        return dict(json.loads((DATA / "vectors.json").read_bytes())["vectors"])
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise WorkshopError(
            "data/vectors.json is damaged. Restore it, or delete it to compute the vectors again."
        ) from None


def model_file(model: str, name: str, *, download: bool = True) -> Path:
    """One file of an embedding model: from a folder, the local cache or Hugging Face."""
    if Path(model).is_dir():
        if not (Path(model) / name).is_file():
            raise WorkshopError(f"The embedding model folder {model} has no {name}. Add it.")
        return Path(model) / name
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "IProgress not found")
        from huggingface_hub import hf_hub_download

    revision = REVISION if model == DEFAULT_MODEL else None
    for offline in (True, False) if download else (True,):
        try:
            return Path(hf_hub_download(model, name, revision=revision, local_files_only=offline))
        except Exception:  # the hub's errors have no common base across its versions
            continue
    raise WorkshopError(
        f"New text needs the embedding model {model}, and its {name} could not be fetched. With "
        "a connection, run `workshop doctor --download` once; or set WORKSHOP_EMBEDDING_MODEL to "
        "a model or folder that has onnx/model.onnx and tokenizer.json."
    )


@cache
def _encoder(model: str) -> Callable[[str], Vector]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from tokenizers import Tokenizer

    settings = json.loads(model_file(model, "tokenizer.json").read_bytes())
    settings["padding"] = None
    settings["truncation"] = {
        "max_length": MAX_TOKENS, "strategy": "LongestFirst", "direction": "Right", "stride": 0,
    }  # fmt: skip
    tokenizer: Any = Tokenizer.from_str(json.dumps(settings))
    if hasattr(tokenizer, "compile"):  # tokenizers 1.0 and later
        tokenizer = tokenizer.compile()
    network = onnxruntime.InferenceSession(
        str(model_file(model, "onnx/model.onnx")), providers=["CPUExecutionProvider"]
    )

    def encode(text: str) -> Vector:
        ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        tokens = network.run(None, {i.name: feed[i.name] for i in network.get_inputs()})[0][0]
        mean = tokens.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype="<f4")

    return encode


def chosen_model(model: str | None = None) -> str:
    """The model given, or the WORKSHOP_EMBEDDING_MODEL setting, or the default."""
    return model or os.environ.get("WORKSHOP_EMBEDDING_MODEL") or DEFAULT_MODEL


def embed(texts: str | list[str], model: str | None = None) -> Vector:
    """A vector of length 1 for a text, or a row for each text of a list."""
    if isinstance(texts, str):
        return np.asarray(embed([texts], model)[0])
    model, keys = chosen_model(model), {text_key(text): text for text in texts}
    stored = stored_vectors() if model == DEFAULT_MODEL else {}
    for key in keys.keys() & stored.keys():
        _computed[model, key] = np.frombuffer(base64.b64decode(stored[key]), dtype="<f4")
    new = [key for key in keys if (model, key) not in _computed]
    for key in tqdm(new, "Embedding", unit="text") if len(new) > 20 else new:
        _computed[model, key] = _encoder(model)(keys[key])
    if (journal := os.environ.get(JOURNAL_VARIABLE)) and model == DEFAULT_MODEL:
        _leave_for_recorder({key: _computed[model, key] for key in keys}, Path(journal, "vectors"))
    return np.array([_computed[model, text_key(text)] for text in texts])


def _leave_for_recorder(vectors: dict[str, Vector], folder: Path) -> None:
    """While `workshop record` runs, keep each vector used, so that it can be shipped."""
    for key, vector in vectors.items():
        if not (folder / key).exists():
            write_whole(folder / key, base64.b64encode(vector.tobytes()))


class CourseEmbeddings(Embeddings):
    """`embed`, in the form that LangChain's stores expect."""

    def __init__(self, model: str | None = None) -> None:
        self.model = chosen_model(model)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return list(embed(texts, self.model).tolist())

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]
