"""Parse printed dictionaries into TEI Lex-0, LMF and OntoLex-Lemon."""
