-- debug.traceback shows where a coroutine failed.
local co = coroutine.create(function()
  error("oops")
end)
local _, why = coroutine.resume(co)
assert(debug.traceback(co, why):find("oops\nstack traceback:.*:3: in function"))
