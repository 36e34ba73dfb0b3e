-- A reader that never says it has finished.
load(function() return (" "):rep(1000) end)
