-- A physics gun. What it holds stays still in the tool's frame: `offset` is the object's pose as seen from the tool,
-- and on each step the object goes to the tool's frame times that.
local REACH = 30 -- m
local REEL = 0.5 -- m for each click of the wheel
local mail = self.mail

---@param offset frame
local function remember(offset) mail.position, mail.rotation = offset.position, offset.rotation end

---@param player Object
local function grab(player)
    local gun = player:gun()
    local target = world.raycast(gun.position, gun.direction, REACH, player)
    if not target or target.mobility ~= "rigid" then return end
    if not pcall(function() target.frozen = true end) then return end -- it is someone else's
    mail.held = target
    remember(gun.frame:inverse() * target.frame)
end

---@param frozen boolean
local function let_go(frozen)
    local held = mail.held
    mail.held = nil
    pcall(function() held.frozen = frozen end) -- it may be gone
end

---@param player Object
---@param action string
---@param value any
function on_input(player, action, value)
    if not mail.held then
        if action == "primary" and value then grab(player) end
    elseif action == "wheel" then
        remember(frame{0, 0, -REEL * value} * frame(mail.position, mail.rotation))
    elseif action == "primary" and not value or action == "secondary" and value then
        let_go(action == "secondary")
    end
end

function on_step()
    local held, holder = mail.held, self.holder
    if not held then return end
    if not (holder and held.exists) then
        mail.held = nil -- it stays frozen: out of hand, the tool would act with its owner's rights
        return
    end
    -- Where the holder may not put it, such as inside a stranger, it waits.
    pcall(function() held.frame = holder:gun().frame * frame(mail.position, mail.rotation) end)
end
