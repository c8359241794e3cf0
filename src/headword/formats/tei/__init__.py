"""What TEI Lex-0, LMF in TEI and the reader of older TEI share."""
