-- One sum of a million terms, which nests the syntax tree without brackets.
assert(loadstring("return 1" .. ("+1"):rep(1e6)))
