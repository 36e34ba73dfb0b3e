-- The HUD's colours.
return { text = "#dce9f7", dim = "#8ea3bd", friend = "#5cf2c8", enemy = "#ff5d55", breaker = "#e07bff", gold = "#ffd166" }
