-- The cart's seat. It turns the driver's keys into the speed and the steering of the wheels.
local TOP_SPIN = 36 -- rad/s
local DRIVE, BRAKE, DRAG = 130, 400, 12 -- N m at each wheel
local FULL_LOCK = 0.5 -- rad
local STEERING_RATE = 0.04 -- rad in a step

---The wheel joints of whatever the seat is fixed to.
---@return Joint[]
local function wheels()
    local found = {}
    for _, mount in ipairs(self:joints()) do
        local chassis = mount.a == self and mount.b or mount.a
        for _, joint in ipairs(chassis and chassis:joints() or {}) do
            if joint.type == "wheel" then
                found[#found + 1] = joint
            end
        end
    end
    return found
end

---@param _ Object
---@param action string
---@param value number|boolean
function on_input(_, action, value)
    if action ~= "throttle" and action ~= "steer" and action ~= "brake" then
        return
    end
    self.mail[action] = value
    local throttle = self.mail.brake and 0 or self.mail.throttle or 0
    for _, wheel in ipairs(wheels()) do
        wheel["motor.speed"] = TOP_SPIN * throttle
        wheel["motor.max_force"] = self.mail.brake and BRAKE or throttle == 0 and DRAG or DRIVE
    end
end

-- The front wheels turn by degrees, and less far at speed.
function on_step()
    local steer, angle = self.mail.steer or 0, self.mail.angle or 0
    if steer == 0 and angle == 0 then
        return
    end
    local wanted = -steer * FULL_LOCK / (1 + self.velocity:length() / 10)
    angle = math.max(angle - STEERING_RATE, math.min(angle + STEERING_RATE, wanted))
    self.mail.angle = angle
    local ahead = self.rotation * vec(0, 0, -1)
    for _, wheel in ipairs(wheels()) do
        if (wheel.b.position - self.position):dot(ahead) > 0 then
            wheel.steering = angle
        end
    end
end
