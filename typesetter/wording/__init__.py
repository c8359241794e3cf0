"""The raw wording of training dictionaries: real lexica that Debian packages, and made-up languages."""

from typesetter.wording.articles import Article, Example, Gloss, Wording, fold
from typesetter.wording.invention import SCRIPTS, invented
from typesetter.wording.lexica import PACKAGES, installed

__all__ = ["PACKAGES", "SCRIPTS", "Article", "Example", "Gloss", "Wording", "fold", "installed", "invented"]
