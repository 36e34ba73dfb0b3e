-- Goes before each file in compared/.
local function describe(v)
  if type(v) == "string" then return (("%q"):format(v):gsub("\n", "n")) end
  if type(v) == "number" then return ("%.17g"):format(v) end
  if type(v) ~= "table" then return (type(v) == "boolean" or v == nil) and tostring(v) or type(v) end
  local items = {}
  for k, item in pairs(v) do items[#items + 1] = describe(k) .. "=" .. describe(item) end
  table.sort(items)
  return "{" .. table.concat(items, ",") .. "}"
end

local function outcome(ok, ...)
  if not ok then return "error: " .. (type(...) == "string" and ... or describe(...)) end
  local values = {}
  for i = 1, select("#", ...) do values[i] = describe((select(i, ...))) end
  return table.concat(values, ", ")
end

-- Prints the outcome of each line of code; a line without "return" is an expression.
function each(lines, ...)
  for line in lines:gmatch("[^\n]+") do
    local fn, why = loadstring(line:find("return") and line or "return (function(...) return ... end)(" .. line .. ")", "=line")
    print(line, describe({ ... }), fn and outcome(pcall(fn, ...)) or "error: " .. why)
  end
end
