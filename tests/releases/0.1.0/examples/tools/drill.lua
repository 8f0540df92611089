-- A drill: it cuts a round hole where it points. `mail.radius` and `mail.depth` are the bit's, in metres.
local REACH = 30 -- m
local MARGIN = 0.5 -- m of the bit that stay outside, so that a slanted hole has a clean mouth
local ALONG_THE_AIM = quat.axis_angle({1, 0, 0}, math.pi / 2) -- a cylinder lies along Y, and a tool looks along -Z
local mail = self.mail

---@param player Object
local function drill(player)
    local gun, radius, depth = player:gun(), mail.radius or 0.25, mail.depth or 1
    local target, point = world.raycast(gun.position, gun.direction, REACH, player)
    if not target then return end
    local bit = {type = "cylinder", radius = radius, height = depth + MARGIN}
    local middle = point + gun.direction * (depth - MARGIN) / 2
    local done, reason = pcall(target.subtract, target, bit, middle, gun.rotation * ALONG_THE_AIM)
    if not done then print(reason) end
end

---@param player Object
---@param action string
---@param value any
function on_input(player, action, value)
    if action == "primary" and value then
        drill(player)
    elseif action == "wheel" then
        mail.radius = math.max(0.05, math.min((mail.radius or 0.25) + 0.05 * value, 2))
    end
end
