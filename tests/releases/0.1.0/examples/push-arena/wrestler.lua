-- A wrestler closes in on the nearest rival and shoves it outwards. Each is its own owner, so a push is all that it can
-- do to the others, and it pays for each from its tank.
local RING = 5 -- m
local REACH = 1.7 -- m between centres
local PACE = 2.5 -- m/s

---@param v vec
---@return vec
local function level(v) return vec(v.x, 0, v.z) end

---@return Object?
local function nearest_rival()
    local nearest, least = nil, math.huge
    for _, other in ipairs(world.objects("wrestler")) do
        local distance = other.position:distance(self.position)
        if other ~= self and not world.mail.out[other.name] and distance < least then
            nearest, least = other, distance
        end
    end
    return nearest
end

---@param n integer
function on_step(n)
    local rival, here = nearest_rival(), level(self.position)
    if not rival or not world.mail.fighting or world.mail.out[self.name] then
        self.walk = {0, 0, 0}
        return
    end
    local gap = level(rival.position) - here
    local ahead = gap:unit()
    if gap:length() > 0 then self.rotation = self.rotation:slerp(quat.look(ahead), 0.15) end
    -- It keeps to the inner side of its rival, and the more so the nearer it is to the edge.
    self.walk = (ahead - here / RING * 0.8):unit() * PACE
    if gap:length() < REACH and n >= (self.mail.ready or 0) then
        self:push(rival, (ahead + {0, 0.5, 0}) * math.random(350, 750))
        self.mail.ready = n + math.random(25, 70)
    end
end
