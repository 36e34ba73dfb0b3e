-- A range that is far too large.
table.move({}, 1, 1e15, 2)
