-- The level's script
function on_start()
    for i = 1, 3 do
        world.spawn{name = "brick " .. i, shape = {type = "box", size = {1, 0.5, 1}}, position = {-4, i * 0.6, 0},
                    color = {0.8, 0.3, 0.2}}
    end
end

function on_step(n)
    if n == 100 then print(("%.1f"):format(world.find("brick 3").position.y - 0.25)) end --> 1.0
end
