-- An asteroid with craters and a ring. After two seconds a charge splits it and shows the ore inside.
local RADIUS = 6.5 -- m
local PULL = 40 -- m^3/s^2: how hard the ring is drawn to the middle
local RING_ROCKS = 160
local SPLIT_STEP = 120
local ROCK, CRATER, ORE = {0.6, 0.55, 0.52}, {0.44, 0.4, 0.4}, {1, 0.62, 0.16}

---@param low number
---@param high number
---@return number
local function between(low, high)
    return low + (high - low) * math.random()
end

---The nth of `count` directions that are spread evenly, along a spiral.
---@param n integer
---@param count integer
---@return vec
local function direction(n, count)
    local y = 1 - (2 * n - 1) / count
    local across = math.sqrt(1 - y * y)
    return vec(across * math.cos(2.4 * n), y, across * math.sin(2.4 * n))
end

---@param radius number
---@param corners integer
---@param roughness number the share by which a corner may fall short
---@return ShapeDef
local function lump(radius, corners, roughness)
    local points = {}
    for n = 1, corners do
        points[n] = direction(n, corners) * (radius * between(1 - roughness, 1))
    end
    return {type = "hull", points = points}
end

local function make_asteroid()
    local asteroid = world.spawn{name = "asteroid", shape = lump(RADIUS, 90, 0.12), color = ROCK, density = 2000}
    for n = 1, 14 do
        local size = between(1.2, 2.4)
        local position = direction(n, 14) * (0.93 * RADIUS + 0.45 * size)
        asteroid:subtract(world.spawn{shape = lump(size, 40, 0), position = position, color = CRATER})
    end
    asteroid.angular_velocity = {0.01, 0.05, 0}
    asteroid.shared = true
end

local function make_ring()
    local tilt, ring = quat.axis_angle({0.3, 0, 1}, 0.25), {}
    local kinds = {lump(1, 12, 0.4), lump(1, 14, 0.4), lump(1, 18, 0.3)}
    for n = 1, RING_ROCKS do
        local turn = tilt * quat.axis_angle({0, 1, 0}, 2 * math.pi * n / RING_ROCKS)
        local distance, shade = 12.5 + 1.3 * (n % 4) + between(-0.3, 0.3), between(0.55, 0.8)
        ring[n] = world.spawn{
            shape = kinds[n % #kinds + 1],
            scale = between(0.2, 0.6),
            position = turn * vec(distance, between(-0.3, 0.3), 0),
            velocity = turn * vec(0, 0, -math.sqrt(PULL / distance)),
            angular_velocity = direction(n, RING_ROCKS),
            color = n % 9 == 0 and ORE or {shade, 0.95 * shade, 0.92 * shade},
            density = 400,
            shared = true,
        }
    end
    world.mail.ring = ring
end

function on_start()
    make_asteroid()
    make_ring()
    world.place("drill", {7.3, 2.2, 17})
    world.place("physics gun", {8.5, 2.2, 16.5})
end

---@param asteroid Object
local function split(asteroid)
    local across = quat.axis_angle({0, 0.3, 1}, 0.35) * vec(1, 0, 0)
    local middle = asteroid.position
    local blade = world.spawn{
        shape = {type = "box", size = {0.2, 3 * RADIUS, 3 * RADIUS}},
        position = middle,
        rotation = quat.axis_angle({0, 0.3, 1}, 0.35),
        color = ORE,
    }
    local pieces = asteroid:subtract(blade)
    for n, piece in ipairs(pieces) do
        local side = n == 1 and 1 or -1
        piece:add_impulse(across * (side * 0.3 * piece.mass), middle + vec(0, 0, 4))
        piece.linear_damping = 0.1
    end
    print(("The asteroid is in %d pieces."):format(#pieces))
end

---@param step integer
function on_step(step)
    if step == SPLIT_STEP and world.find("asteroid") then
        split(world.find("asteroid"))
    end
    for _, rock in ipairs(world.mail.ring) do
        if rock.exists then
            local distance = math.max(rock.position:length(), RADIUS)
            rock:add_force(rock.position * (-PULL * rock.mass / distance ^ 3))
        end
    end
end
