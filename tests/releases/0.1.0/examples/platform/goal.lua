-- The sensor at the end of the last room.
---@param other Object
function on_enter(other)
    if other.class == "player" then
        print(("%s reached the goal, with %d of 8 coins found."):format(other.name, world.mail.coins))
    end
end
