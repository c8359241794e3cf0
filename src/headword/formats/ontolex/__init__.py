"""OntoLex-Lemon, with lime, lexicog, vartrans and LexInfo 3.0."""
