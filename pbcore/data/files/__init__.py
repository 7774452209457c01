"""The user's own table: from bytes to rows, to named columns, to a data set."""
