"""Straighten a page's words and group them by baseline."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from headword.pages.page import Word


class Skew(NamedTuple):
    """An OCR layer may slope its lines, its margins or both, so the two are measured apart."""

    lines: float = 0.0
    margins: float = 0.0

    def baseline(self, word: Word) -> float:
        return word.baseline - self.lines * word.left

    def shift(self, word: Word) -> float:
        return self.margins * word.baseline


def skew(words: Sequence[Word], em: float) -> Skew:
    if len(words) < 30:
        return Skew()
    left, right, baseline = np.array([word[1:4] for word in words]).T
    run, drop = np.diff(left), np.diff(baseline)
    along = (run > em) & (np.abs(drop) < 0.06 * run)
    lines = float(np.median(drop[along] / run[along])) if along.any() else 0.0
    starts = np.flatnonzero((run < 0) | (left[1:] - right[:-1] > em))[:400] + 1
    # The right slope piles the most line starts on top of one another.
    slopes = np.array(sorted(np.arange(-20, 21) * 0.002, key=abs))
    across, down = (np.subtract.outer(values[starts], values[starts]) for values in (left, baseline))
    near = np.abs(across) < 3 * em
    piles = np.clip(1 - np.abs(across[near] - np.outer(slopes, down[near])) / (0.25 * em), 0, None).sum(axis=1)
    return Skew(lines, float(slopes[piles.argmax()]) if piles.max() > 1.1 * piles[0] else 0.0)


def rows(words: Sequence[Word], em: float, slant: Skew) -> list[tuple[float, list[Word]]]:
    """Each baseline and its words from left to right. Small words join the nearest row, as they may be raised."""
    baselines: list[float] = []
    groups: list[list[Word]] = []
    small = []
    for word in sorted(words, key=slant.baseline):
        baseline = slant.baseline(word)
        if word.style.size < 0.8 * em or (len(word.text) < 3 and not word.text.isalpha()):
            small.append(word)
        elif baselines and baseline - baselines[-1] < 0.5 * em:
            groups[-1].append(word)
            baselines[-1] += (baseline - baselines[-1]) / len(groups[-1])
        else:
            baselines.append(baseline)
            groups.append([word])
    for word in small:
        baseline = slant.baseline(word)
        below = bisect_left(baselines, baseline)
        drop = baseline - baselines[below - 1] if below else np.inf
        rise = baselines[below] - baseline if below < len(baselines) else np.inf
        if drop < min(rise, 0.6 * word.style.size + 0.1 * em):
            groups[below - 1].append(word)
        elif rise < 0.7 * em:
            groups[below].append(word)
        else:
            baselines.insert(below, baseline)
            groups.insert(below, [word])
    return [
        (baseline, sorted(group, key=lambda word: word.left)) for baseline, group in zip(baselines, groups, strict=True)
    ]
