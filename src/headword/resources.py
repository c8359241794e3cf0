"""The `schemas/` and `mappings/` folders: inside an installed package, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "schemas").is_dir() else _PACKAGE.parents[1]
SCHEMAS = _ROOT / "schemas"
MAPPINGS = _ROOT / "mappings"
