-- The level's script
function on_step(n)
    local gun = world.find("floor"):gun()
    if n == 1 then
        gun:aim({3, 0.5, 4}, quat())
        print(gun:grab("place").name) --> ball
    end
    gun:aim({3, 0.5 + n / 60, 4}, quat())
    if n == 120 then print(("%.1f"):format(gun.held.position.y)) end --> 2.5
end
