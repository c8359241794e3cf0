"""A reader and a writer for each format, and the one table that lists them."""
