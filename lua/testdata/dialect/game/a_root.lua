order = { "root" }
