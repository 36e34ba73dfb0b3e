-- The error handler never returns.
xpcall(error, function() while true do end end)
