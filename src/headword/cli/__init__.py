"""The `headword` command: thin wrappers round the package's public functions."""

from headword.cli.commands import app


def main() -> None:
    app(prog_name="headword")
