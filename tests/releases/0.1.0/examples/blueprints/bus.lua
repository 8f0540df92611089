-- Drives clockwise round `mail.center`, keeping `mail.lane` metres from it. It uses forces, so it can be stopped,
-- shoved, picked up and tipped over.
local SPEED = 5 -- m/s
local CORNER = 4.5 -- m: the radius of a turn
local UP = vec(0, 1, 0)

---@param value number
---@param most number
---@return number
local function limit(value, most)
    return math.max(-most, math.min(most, value))
end

---@return vec? force none when it is not on its wheels
---@return vec? torque
local function drive()
    local center, position, rotation = self.mail.center, self.position, self.rotation
    if not center or position.y > 0.5 or (rotation * UP).y < 0.9 then
        return
    end
    -- The lane is all the points that are CORNER away from a square.
    local ahead = rotation * vec(0, 0, -1)
    local offset, inner = position + ahead * 1.5 - center, self.mail.lane - CORNER
    local out = vec(offset.x - limit(offset.x, inner), 0, offset.z - limit(offset.z, inner))
    local distance = out:length()
    if distance < 0.01 then
        return
    end
    out = out * (1 / distance)
    local course = out:cross(UP) + out * limit(0.4 * (CORNER - distance), 1)
    local change = ahead * SPEED - self.velocity
    local turn = limit(3 * ahead:cross(course).y - self.angular_velocity.y, 1)
    return vec(limit(4 * change.x, 8), 0, limit(4 * change.z, 8)) * self.mass, UP * (20 * self.mass * turn)
end

-- `force` and `torque` act until they are changed, so the driver need think only ten times a second.
---@param step integer
function on_step(step)
    if step % 6 == 1 then
        local force, torque = drive()
        self.force, self.torque = force or {0, 0, 0}, torque or {0, 0, 0}
    end
end
