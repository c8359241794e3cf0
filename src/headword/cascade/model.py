"""A model: two namers and a CRF for each level, kept as a folder with no pickle in it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from headword.cascade.crf import Crf
from headword.cascade.namer import Namer
from headword.model import HeadwordError

FORMAT = 1
BUILT_IN = Path(__file__).with_name("builtin")


@dataclass(slots=True)
class Model:
    lines: Namer
    phrases: Namer
    levels: dict[str, Crf]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.lines.save(folder / "lines.npz")
        self.phrases.save(folder / "phrases.npz")
        for name, crf in self.levels.items():
            (folder / f"{name}.crfsuite").write_bytes(crf.weights)
        manifest = json.dumps({"format": FORMAT, "levels": list(self.levels)})
        (folder / "model.json").write_text(manifest + "\n", encoding="utf-8")


@cache
def load(folder: Path = BUILT_IN) -> Model:
    manifest = json.loads((folder / "model.json").read_text(encoding="utf-8"))
    if manifest["format"] != FORMAT:
        raise HeadwordError(f"{folder}: the model has format {manifest['format']}, and this release reads {FORMAT}")
    levels = {name: Crf((folder / f"{name}.crfsuite").read_bytes()) for name in manifest["levels"]}
    return Model(Namer.load(folder / "lines.npz"), Namer.load(folder / "phrases.npz"), levels)
