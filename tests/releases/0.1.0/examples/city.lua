-- Generates a city of `world.mail.buildings` buildings about a square. The world's seed decides all the rest.
-- Each block has three buildings and a garden, and is a room, so only the blocks next to the player run.
local PITCH = 46 -- m from one block to the next
local BLOCK = 34 -- m across its pavement
local KERB = 0.15
local LOT = 7 -- m from a block's middle to that of each of its four lots, along X and Z
local STOREY, WALL = 3.2, 0.35
local UP = vec(0, 1, 0)

local WALLS = {
    {0.93, 0.87, 0.76}, {0.85, 0.47, 0.36}, {0.95, 0.76, 0.45}, {0.58, 0.72, 0.8},
    {0.95, 0.94, 0.91}, {0.72, 0.4, 0.33}, {0.6, 0.76, 0.67}, {0.91, 0.66, 0.56},
}
local ROOFS = {{0.45, 0.47, 0.51}, {0.62, 0.6, 0.58}, {0.5, 0.63, 0.42}}
local PAINTS = {{0.88, 0.25, 0.2}, {0.2, 0.5, 0.85}, {0.95, 0.95, 0.93}, {0.2, 0.65, 0.55}, {0.96, 0.6, 0.15}}
local INSIDE, TRIM, TILES = {0.27, 0.32, 0.41}, {0.97, 0.96, 0.92}, {0.75, 0.33, 0.25}
local ROAD, PAVEMENT, LAWN = {0.36, 0.38, 0.41}, {0.78, 0.76, 0.72}, {0.5, 0.67, 0.38}

---@generic T
---@param list T[]
---@return T
local function pick(list)
    return list[math.random(#list)]
end

---@param x number
---@param y number
---@param z number
---@return ShapeDef
local function box(x, y, z)
    return {type = "box", size = {x, y, z}}
end

---@param quarters number
---@return quat
local function turned(quarters)
    return quat.axis_angle(UP, quarters * math.pi / 2)
end

---Takes a shape out of a building, and paints the new faces.
---@param building Object
---@param shape ShapeDef
---@param position vec
---@param color number[]
---@param rotation? quat
local function cut(building, shape, position, color, rotation)
    building:subtract(world.spawn{shape = shape, position = position, rotation = rotation, color = color})
end

---Each cutter goes right through, and so makes a window in two walls.
---@param building Object
---@param floor vec the middle of the storey's floor
---@param size vec
---@param width number of a window
---@param has_doors boolean
local function cut_storey(building, floor, size, width, has_doors)
    cut(building, box(size.x - 2 * WALL, STOREY - 0.3, size.z - 2 * WALL), floor + UP * (STOREY - 0.3) * 0.5, INSIDE)
    for bay = -1, 1 do
        local is_door = has_doors and bay == 0
        local height, middle = is_door and 2.4 or 1.5, is_door and 1.2 or 1.7
        cut(building, box(width, height, size.z + 1), floor + vec(bay * 0.3 * size.x, middle, 0), TRIM)
        cut(building, box(size.x + 1, height, width), floor + vec(0, middle, bay * 0.3 * size.z), TRIM)
    end
end

---A tall building gets a parapet and perhaps a water tank, and a low one two slopes.
---@param building Object
---@param eaves vec the middle of the top storey's ceiling
---@param size vec
---@param pitched boolean
local function cut_roof(building, eaves, size, pitched)
    if pitched then
        for _, side in ipairs{-1, 1} do
            local slope = quat.axis_angle({0, 0, 1}, -side * 0.5)
            local edge = eaves + vec(side * size.x / 2, 0.3, 0)
            cut(building, box(30, 6, 30), edge + slope * vec(0, 3, 0), TILES, slope)
        end
        return
    end
    cut(building, box(size.x - 2 * WALL, 2, size.z - 2 * WALL), eaves + UP * 1.2, pick(ROOFS))
    if math.random() < 0.5 then
        world.place("water-tank", eaves + vec(math.random(-2, 2), 0.2, math.random(-2, 2)))
    end
end

---@param name string
---@param foot vec
---@param most_storeys integer
local function build(name, foot, most_storeys)
    local storeys = math.random(2, most_storeys)
    local pitched = storeys <= 3 and math.random() < 0.7
    local size = vec(math.random(9, 12), storeys * STOREY + (pitched and 4 or 1), math.random(9, 12))
    local building = world.spawn{
        name = name,
        shape = box(size.x, size.y, size.z),
        position = foot + UP * (size.y / 2),
        color = pick(WALLS),
        density = 300,
        frozen = true,
        shared = true,
    }
    local width = pick{1.3, 1.6, 2}
    for storey = 0, storeys - 1 do
        cut_storey(building, foot + UP * (0.1 + storey * STOREY), size, width, storey == 0)
    end
    cut_roof(building, foot + UP * (storeys * STOREY), size, pitched)
end

---The middle line of two of a block's streets, and their crossings.
---@return ShapeDef
local function road_markings()
    local parts = {}
    for quarter = 0, 1 do
        local turn = turned(quarter)
        for dash = -2, 2 do
            local position = turn * vec(5 * dash, 0, PITCH / 2)
            parts[#parts + 1] = {shape = box(2.5, 0.04, 0.2), position = position, rotation = turn}
        end
        for stripe = -3.5, 3.5 do
            local position = turn * vec(15, 0, PITCH / 2 + 1.4 * stripe)
            parts[#parts + 1] = {shape = box(3, 0.04, 0.7), position = position, rotation = turn}
        end
    end
    return {type = "compound", parts = parts}
end

---@param middle vec of the block, at the level of the road
---@param markings ShapeDef
local function pave_and_dress(middle, markings)
    world.spawn{mobility = "anchored", shape = box(BLOCK, 2 * KERB, BLOCK), position = middle, color = PAVEMENT}
    world.spawn{mobility = "none", shape = markings, position = middle, color = TRIM}
    for side = 0, 3 do
        local turn = turned(side)
        local kerb = middle + turn * vec(0, KERB, 0.8 - BLOCK / 2)
        local along = turn * vec(1, 0, 0)
        world.place("lamp", kerb, turn)
        world.place("tree", kerb + along * pick{-11, -5, 11}, turned(4 * math.random()))
        if math.random() < 0.5 then
            world.place("bench", kerb + along * 3, turn)
        end
    end
    if math.random() < 0.6 then
        world.place("car", middle + vec(0, KERB, pick{-14.5, 14.5}) + vec(7.5, 0, 0), turned(1))[1].color = pick(PAINTS)
    end
    local start, lane = turned(math.random(0, 3)), BLOCK / 2 + 3.4
    local bus = world.place("bus", middle + start * vec(-lane, 0, math.random(-10, 10)), start)[1]
    bus.color = pick(PAINTS)
    bus.mail.center, bus.mail.lane = middle, lane
end

---@param foot vec
local function plant(foot)
    world.spawn{mobility = "anchored", shape = box(9, 0.1, 9), position = foot + UP * 0.05, color = LAWN}
    world.place("tree", foot + UP * 0.1, turned(4 * math.random()))
end

local function make_square()
    local ground = UP * KERB
    local basin = world.spawn{
        name = "fountain",
        shape = {type = "cylinder", radius = 3.5, height = 0.8},
        position = ground + UP * 0.4,
        color = TRIM,
        frozen = true,
        shared = true,
    }
    cut(basin, {type = "cylinder", radius = 3.1, height = 1}, ground + UP, {0.3, 0.65, 0.88})
    world.spawn{shape = {type = "sphere", radius = 1}, position = ground + UP * 1.5, color = PAINTS[5], mass = 200}
    world.place("cart", ground + vec(3, 0, 7))
    world.place("bench", ground + vec(-3, 0, 7.5), turned(-1))
    world.place("drill", ground + vec(-3, 0.5, 7))
    world.place("physics gun", ground + vec(-3, 0.5, 8))
end

---Blocks in rings about the square, the nearest first.
---@param count integer
---@return {x: integer, z: integer, ring: integer}[]
local function lay_out(count)
    local blocks, ring = {}, 0
    while #blocks < count do
        for x = -ring, ring do
            for z = -ring, ring do
                if math.max(math.abs(x), math.abs(z)) == ring and #blocks < count then
                    blocks[#blocks + 1] = {x = x, z = z, ring = ring}
                end
            end
        end
        ring = ring + 1
    end
    return blocks
end

---@param x integer
---@param z integer
---@return string
local function block_name(x, z)
    return ("block %d %d"):format(x, z)
end

---@param blocks {x: integer, z: integer}[]
local function make_rooms(blocks)
    local exists = {}
    for _, block in ipairs(blocks) do
        exists[block_name(block.x, block.z)] = true
    end
    for _, block in ipairs(blocks) do
        local neighbours = {}
        for x = block.x - 1, block.x + 1 do
            for z = block.z - 1, block.z + 1 do
                if exists[block_name(x, z)] and (x ~= block.x or z ~= block.z) then
                    neighbours[#neighbours + 1] = block_name(x, z)
                end
            end
        end
        world.room{
            name = block_name(block.x, block.z),
            min = {(block.x - 0.5) * PITCH, -1, (block.z - 0.5) * PITCH},
            max = {(block.x + 0.5) * PITCH, 45, (block.z + 0.5) * PITCH},
            neighbours = neighbours,
        }
    end
end

---Tarmac under the whole city, and grass to the horizon.
---@param rings integer
local function make_ground(rings)
    local paved, far = (2 * rings + 1) * PITCH + PITCH - BLOCK, 2000
    local parts = {{shape = box(paved, 1, paved), color = ROAD}}
    for side = 0, 3 do
        local turn = turned(side)
        local position = turn * vec(far / 2, 0, (paved + far) / 2)
        parts[#parts + 1] = {shape = box(paved + far, 1, far), position = position, rotation = turn, color = LAWN}
    end
    local shape = {type = "compound", parts = parts}
    world.spawn{name = "ground", mobility = "anchored", shape = shape, position = UP * -0.5}
end

function on_start()
    local wanted, built = world.mail.buildings, 0
    local blocks, markings = lay_out(1 + math.ceil(wanted / 3)), road_markings()
    make_ground(blocks[#blocks].ring)
    make_rooms(blocks)
    make_square()
    for _, block in ipairs(blocks) do
        local middle = vec(block.x * PITCH, 0, block.z * PITCH)
        pave_and_dress(middle, markings)
        local garden = math.random(4)
        for lot = 1, 4 do
            local foot = middle + turned(lot) * vec(LOT, KERB, LOT)
            if block.ring == 0 then
                plant(foot + turned(lot) * vec(2, 0, 2))
            elseif lot == garden or built == wanted then
                plant(foot)
            else
                built = built + 1
                -- The towers stand to the north, and leave the square its sun.
                build("building " .. built, foot, block.z < 0 and 8 or 4)
            end
        end
    end
    print(("A city of %d buildings in %d blocks."):format(built, #blocks))
end
