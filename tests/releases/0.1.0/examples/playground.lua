-- Adds to the playground what is easier to say in a script: cuts, and blueprints.
local UP = vec(0, 1, 0)

---@param blueprint string
---@param position number[]
---@param heading? number rad, anticlockwise from above
---@return Object[]
local function place(blueprint, position, heading)
    return world.place(blueprint, position, quat.axis_angle(UP, heading or 0))
end

---Cuts an opening through the wall.
---@param shape ShapeDef
---@param x number along the wall, from its middle
---@param y number above the ground
local function pierce(shape, x, y)
    local wall = world.find("wall")
    wall:subtract(world.spawn{
        shape = shape,
        position = {wall.position.x + x, y, wall.position.z},
        rotation = quat.axis_angle({1, 0, 0}, math.pi / 2),
        color = {0.97, 0.88, 0.75},
    })
end

function on_start()
    pierce({type = "box", size = {1.4, 1, 2}}, -1.3, 0.8)
    pierce({type = "cylinder", radius = 0.7, height = 1}, -1.3, 1.8)
    pierce({type = "cylinder", radius = 0.55, height = 1}, 1.4, 2)

    place("cart", {3.6, 0, 3.8}, -1.9)
    place("table", {-2.8, 0, 3.5}, 0.5)
    place("drill", {-3.2, 0.92, 3.75}, -0.6)
    place("physics gun", {-2.4, 0.92, 3.3}, -0.6)
    place("bench", {-8.4, 0, -8.5}, math.pi)
    place("dummy", {-4.8, 0, 0}, 0.6)

    for i = 1, 40 do
        local angle, distance = i * 2.4, 32 + 30 * math.random()
        local x, z = distance * math.cos(angle), distance * math.sin(angle)
        local on_hills, on_track = x < 12 and z < -30, math.abs(x - 15) < 6 and z < 0
        if not on_hills and not on_track then
            place(i % 3 == 0 and "tree" or "pine", {x, 0, z}, angle)
        end
    end
end
