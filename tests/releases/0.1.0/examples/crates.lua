-- The ram. It presses for seven seconds and draws back for three.
---@param step integer
function on_step(step)
    local piston, phase = world.joint("piston"), step % 600
    if piston and (phase == 0 or phase == 420) then
        piston["motor.speed"] = phase == 0 and 1 or -1
    end
end
