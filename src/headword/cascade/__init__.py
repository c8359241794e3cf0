"""The cascade: from lines to entries, and from entries to their fields."""
