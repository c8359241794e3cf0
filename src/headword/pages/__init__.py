"""Sources to pages of styled, positioned words in reading order."""
