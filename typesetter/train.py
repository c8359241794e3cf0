"""Rebuild the built-in model: `python -m typesetter.train`."""

from __future__ import annotations

import argparse
import gc
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from headword.cascade import features
from headword.cascade.crf import Crf, Features
from headword.cascade.evidence import Evidence, Pooled
from headword.cascade.model import BUILT_IN, Model
from headword.cascade.namer import Namer, Network, inputs
from headword.cascade.parser import page_units
from typesetter.books import Typesetter
from typesetter.lessons import LINE_ROLES, PHRASE_ROLES, Example, study
from typesetter.wording import installed

_ROWS = 200  # from each book in each epoch
_FORGET = 0.07  # the share of a book's facts that are hidden each time,
_SWAP = 0.1  # of its items that are given facts of others,
_DROPOUT = 0.1  # and of the inputs that are left out, so that no one cue is leant on
_RATES = (1e-3, 1e-3, 1e-3, 5e-4, 3e-4, 1e-4, 3e-5)  # one for each epoch
_CRF_BOOKS = 250


@cache
def _typesetter() -> Typesetter:
    return Typesetter(installed())


def _examples(seed: int) -> tuple[Example, Example | None]:
    lesson = study(_typesetter().book(seed))
    return lesson.lines, lesson.phrases


def train_namer(examples: Sequence[Example], roles: Sequence[str], layers: tuple[int, ...]) -> Namer:
    namer = Namer(roles, [])
    for _ in range(2):
        namer.rounds.append(_train_round(examples, namer, layers))
    return namer


def _train_round(examples: Sequence[Example], earlier: Namer, layers: tuple[int, ...]) -> Network:
    rng = np.random.default_rng(len(earlier.rounds))
    network = MLPClassifier(layers, alpha=0.01, batch_size=512, random_state=0)

    # The first round guesses from badly spoilt facts, so that the second learns to doubt it.
    guesses = [earlier.guess(_spoilt(evidence, rng, 2.5)) if earlier.rounds else None for evidence, _ in examples]
    for rate in _RATES:
        for batch in np.array_split(rng.permutation(len(examples)), 1 + len(examples) // 400):
            rows, wanted = [], []
            for number in batch:
                evidence, answers = _spoilt(examples[number][0], rng, 1), examples[number][1]
                odds = np.bincount(answers)[answers] ** -0.25  # rare roles are seen somewhat more
                items = rng.choice(len(answers), min(_ROWS, len(answers)), p=odds / odds.sum(), replace=False)
                rows.append(inputs(evidence, Pooled(evidence, evidence.facts, reach=1), guesses[number])(items))
                wanted.append(answers[items])
            if hasattr(network, "_optimizer"):  # scikit-learn has no public way to lower Adam's rate
                network._optimizer.learning_rate_init = rate
            sheet = np.vstack(rows)
            sheet *= rng.integers(100, size=sheet.shape, dtype=np.uint8) >= 100 * _DROPOUT
            network.partial_fit(sheet, np.concatenate(wanted), classes=range(len(earlier.roles)))
        print(f"  round {len(earlier.rounds) + 1}: loss {network.loss_:.4f}", flush=True)
    return list(zip([network.coefs_[0] * (1 - _DROPOUT), *network.coefs_[1:]], network.intercepts_, strict=True))


def _spoilt(evidence: Evidence, rng: np.random.Generator, severity: float) -> Evidence:
    """Real books are less regular than typeset ones: hide some facts, and give some items those of others."""
    items, kinds = evidence.facts.shape
    swapped = (rng.random((items, 1)) < _SWAP * severity) & (rng.random(kinds) < 0.3)
    facts = np.where(swapped, evidence.facts[rng.permutation(items)], evidence.facts)
    return replace(evidence, facts=facts * (rng.random(kinds) > _FORGET * severity))


def train_levels(seeds: range, lines: Namer, phrases: Namer) -> dict[str, Crf]:
    """The CRFs learn from books that the namers have not seen, and so from the namers' real mistakes."""
    units: dict[str, list[tuple[Features, Sequence[str]]]] = defaultdict(list)
    for seed in seeds:
        lesson = study(_typesetter().book(seed, size=30))
        items = features.of_lines(lesson.book.lines, lesson.opened, lines.name(lesson.lines[0]), lines.roles)
        units["body"] += [
            (items.features(unit, own=False), lesson.line_tags[unit.start : unit.stop])
            for unit in page_units(lesson.book)
        ]
        if lesson.phrases:
            items = features.of_phrases(lesson.entries, phrases.name(lesson.phrases[0]), phrases.roles)
            for level, unit, tags in lesson.units():
                units[level].append((items.features(unit, own=False), tags))
    return {level: Crf.train(units[level], iterations=80, smoothing=1.0) for level in sorted(units)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=5000)
    parser.add_argument("-o", "--output", type=Path, default=BUILT_IN)
    options = parser.parse_args()
    _typesetter()
    gc.freeze()  # or the collector goes through all the wording again and again
    print(f"Typesetting {options.books} books", flush=True)
    with ProcessPoolExecutor() as pool:
        of_lines, of_phrases = zip(*pool.map(_examples, range(options.books), chunksize=20), strict=True)
    print("Learning to name lines", flush=True)
    lines = train_namer(of_lines, LINE_ROLES, (96, 48))
    print("Learning to name phrases", flush=True)
    phrases = train_namer(list(filter(None, of_phrases)), PHRASE_ROLES, (256, 128))
    print("Training the CRFs", flush=True)
    levels = train_levels(range(options.books, options.books + _CRF_BOOKS), lines, phrases)
    Model(lines, phrases, levels).save(options.output)


if __name__ == "__main__":
    main()
