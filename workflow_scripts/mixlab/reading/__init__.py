"""Files as people save them: from bytes to cells, to a table under a header, to values."""
