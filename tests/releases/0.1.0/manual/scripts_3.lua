function on_start()
    self.color = {1, 0.5, 0}
    print(self.mobility, self.mass, self.shape.size, self.owner) --> rigid 100.0 vec(1, 1, 1) ada
    print((pcall(function() world.find("ball").velocity = {9, 0, 0} end))) --> false
    print(self:push(world.find("ball"), {200, 0, 0})) --> vec(200, 0, 0) vec(0, 0, 0)
end
