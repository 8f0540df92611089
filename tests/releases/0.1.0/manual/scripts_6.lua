local PERIOD = 40 -- a constant needs no saving

function on_start() self.mail.hops = {} end

function on_step(n)
    if n % PERIOD ~= 0 then return end
    table.insert(self.mail.hops, n)
    self:add_impulse{0, 200, 0}
    if #self.mail.hops == 3 then print(table.concat(self.mail.hops, " ")) end --> 40 80 120
end
