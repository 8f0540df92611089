-- The level's script
function on_start()
    local wall = world.spawn{mobility = "anchored", shape = {type = "box", size = {4, 3, 0.25}}, position = {0, 1.5, -5}}
    wall:subtract({type = "box", size = {1, 2, 1}}, {0, 1, -5})
    local door = world.spawn{shape = {type = "box", size = {0.9, 1.9, 0.05}}, position = {0, 1, -5}, mass = 20}
    local hinge = world.join{type = "hinge", a = wall, b = door, anchor = {-0.45, 1, -5}, limits = {0, 1.5}}
    hinge.motor = {speed = 1, max_force = 50}
    print(("%.2f"):format(wall.volume), world.raycast({0, 1, -2}, {0, 0, -1}, 10) == door) --> 2.50 true
end
