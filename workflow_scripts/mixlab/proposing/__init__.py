"""From headers and values to a complete dataset entry, with reasons. All guessing is here."""
