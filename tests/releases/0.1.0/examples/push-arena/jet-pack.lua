-- A jet pack is an attachment that pushes its own wearer. This one flies a wrestler back into the ring, and has fuel
-- for about one rescue in a bout.
local RING = 5 -- m
local FUEL = 60 -- steps of thrust
local THRUST = 26 -- N s in a step: nearly twice the wearer's weight
local mail = self.mail

function on_step()
    local wearer = self.attached_to
    if not wearer then return end
    if not world.mail.fighting then mail.fuel = FUEL end
    local outwards = vec(wearer.position.x, 0, wearer.position.z)
    local burning = outwards:length() > RING and mail.fuel > 0
    if burning then
        mail.fuel = mail.fuel - 1
        self:push(wearer, (vec(0, 1, 0) - outwards:unit() * 1.1):unit() * THRUST)
    end
    if burning ~= mail.burning then
        mail.burning = burning
        mail.flame.scale = burning and 1 or 0.2
    end
end
