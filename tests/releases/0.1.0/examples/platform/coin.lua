-- A coin. The interaction table lets characters pass into it.
---@param other Object
function on_enter(other)
    if other.class == "player" then
        world.mail.coins = world.mail.coins + 1
        print(("%s has a coin: %d so far."):format(other.name, world.mail.coins))
        self:remove()
    end
end
