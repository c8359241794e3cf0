"""Name the role of each line or phrase from the whole book's evidence.

A small network guesses from the facts. A second one sees those guesses too, pooled by context, and so can
make a book agree with itself. The CRFs take the result as a proposal.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from headword.cascade.evidence import Evidence, Indices, Pooled, Table, means, table

Network = Sequence[tuple[Table, Table]]  # each layer's weights and biases
_BATCH = 4096
_AGREEMENT = 0.7  # the weight of a context against one member's own evidence


@dataclass(slots=True)
class Namer:
    roles: Sequence[str]
    rounds: list[Network]

    def name(self, evidence: Evidence) -> Table:
        """A row for each item: how likely each role is, once those in one context have had their say."""
        guesses = self.guess(evidence)
        for groups in evidence.alike:
            weight = _AGREEMENT * (np.bincount(groups)[groups, None] > 1).astype(np.float32)
            guesses = guesses * (means(guesses, groups)[groups] + 1e-3) ** weight
            guesses /= guesses.sum(axis=1, keepdims=True)
        return guesses

    def guess(self, evidence: Evidence) -> Table:
        facts = Pooled(evidence, evidence.facts, reach=1)
        guesses = None
        for network in self.rounds:
            rows = inputs(evidence, facts, guesses)
            batches = np.array_split(np.arange(len(evidence.units)), 1 + len(evidence.units) // _BATCH)
            guesses = np.vstack([_run(network, rows(batch)) for batch in batches])
        assert guesses is not None
        return guesses

    def save(self, path: Path) -> None:
        arrays = {
            f"{kind}-{round_}-{depth}": array.astype(np.float16)
            for round_, network in enumerate(self.rounds)
            for depth, layer in enumerate(network)
            for kind, array in zip(("weights", "biases"), layer, strict=True)
        }
        np.savez_compressed(path, allow_pickle=False, roles=np.array(self.roles), **arrays)

    @classmethod
    def load(cls, path: Path) -> Namer:
        with np.load(path, allow_pickle=False) as arrays:
            rounds: dict[str, list[tuple[Table, Table]]] = {}
            for key in sorted(key.removeprefix("weights-") for key in arrays if key.startswith("weights")):
                layer = arrays[f"weights-{key}"].astype(np.float32), arrays[f"biases-{key}"].astype(np.float32)
                rounds.setdefault(key.partition("-")[0], []).append(layer)
            return cls(arrays["roles"].tolist(), list(rounds.values()))


def inputs(evidence: Evidence, facts: Pooled, guesses: Table | None) -> Callable[[Indices], Table]:
    """What a round sees of some items: the pooled facts and, after the first round, the pooled guesses."""
    if guesses is None:
        return facts.rows
    pooled = Pooled(evidence, guesses, reach=3)
    around = table(_so_far(guesses, evidence.units), _so_far(guesses[::-1], -evidence.units[::-1])[::-1])
    return lambda items: np.hstack([facts.rows(items), pooled.rows(items), around[items]])


def _so_far(guesses: Table, units: Indices) -> Table:
    """How sure it is that each role has come up before, in the same unit."""
    floor = 2.0 * units[:, None]  # lifts each unit clear of those before it
    highest = np.maximum.accumulate(guesses + floor, axis=0)
    return np.asarray(np.maximum(np.vstack([np.full_like(highest[:1], -np.inf), highest[:-1]]) - floor, 0), np.float32)


def _run(network: Network, rows: Table) -> Table:
    for weights, biases in network[:-1]:
        rows = np.maximum(rows @ weights + biases, 0)
    scores = rows @ network[-1][0] + network[-1][1]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)
