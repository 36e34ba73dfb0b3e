std = "luajit"
max_line_length = 140
unused_args = false

-- Fixtures are odd on purpose, and definition files are for editors.
exclude_files = { "**/testdata/**", "**/.umg/**" }

-- Mods write to umg.storage, and to their own copies of math and table.
globals = { "umg", "math", "table" }
read_globals = {
    "components", "server", "client", "entities", "json", "love", "utf8",
    "arena", "base", "combat", "lights", "ships", "sprites", "tiles", "ui",
}

files["examples/weather"] = { read_globals = { "weather" } }
files["**/tests/**"] = { read_globals = { "test" } }
files["mods/ships/shared/**"] = { globals = { "ships" } }
files["mods/lights/*.lua"] = { globals = { "lights" } }
