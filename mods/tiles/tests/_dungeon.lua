local dungeon = {}

-- Makes a map of 16-unit cells from rows in which # is a wall.
function dungeon.build(rows)
    local map = tiles.new({ columns = #rows[1], rows = #rows, size = 16, solid = { 1 } })
    for row, text in ipairs(rows) do
        for column in text:gmatch("()#") do
            tiles.set(map, column - 1, row - 1, 1)
        end
    end
    return map
end

function dungeon.at(column, row)
    return column * 16 + 8, row * 16 + 8
end

-- Two rooms, with a narrow door near the top and a wide one at the bottom.
function dungeon.rooms()
    return dungeon.build({
        "#####################",
        "#.........#.........#",
        "#.........#.........#",
        "#...................#",
        "#.........#.........#",
        "#.........#.........#",
        "#.........#.........#",
        "#.........#.........#",
        "#.........#.........#",
        "#...................#",
        "#...................#",
        "#####################",
    })
end

function dungeon.apart(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

return dungeon
