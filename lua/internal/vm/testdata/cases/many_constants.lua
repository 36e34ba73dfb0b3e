-- Code works after the constants that an instruction can name directly have run out.
local lines = { "local t, sum = {}, 0" }
for i = 1, 600 do
  lines[#lines + 1] = ("t.k%d = %d.5 for _, v in ipairs({ t.k%d }) do sum = sum + v %% 1 + #(\"s%d\"):sub(1, 1) end"):format(i, i, i, i)
end
assert(assert(loadstring(table.concat(lines, "\n") .. " return sum"))() == 900)
