"""Typesets dictionaries with known answers, and builds the built-in model from them."""
