local eye = frame({0, 2, 0}, quat.look{1, 0, 0})
local seen = eye:inverse() * vec(5, 2, 0)
print(("%.1f %.1f"):format(seen.z, (eye * seen).x)) --> -5.0 5.0
