"""Measurements of accuracy and speed. None of them is a test."""
