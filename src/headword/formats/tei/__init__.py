"""The code that TEI Lex-0 and LMF in TEI share."""
