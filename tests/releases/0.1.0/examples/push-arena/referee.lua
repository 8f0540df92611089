-- The level's script: it calls who is out, keeps the score, and lines the wrestlers up again.
local PAUSE = 60 -- steps before a bout
local FLOOR = 0.3 -- m: a wrestler whose middle is lower has left the platform
local SPECTATOR = {type = "compound", parts = {
    {shape = {type = "cone", radius = 0.4, height = 0.8}},
    {shape = {type = "sphere", radius = 0.2}, position = {0, 0.4, 0}, color = {0.9, 0.73, 0.6}}}}
local mail = world.mail

local function line_up()
    mail.out, mail.fighting, mail.next_bout = {}, false, world.step + PAUSE
    for _, wrestler in ipairs(world.objects("wrestler")) do
        local mark = mail.marks[wrestler.name]
        wrestler.position, wrestler.velocity = mark, {0, 0, 0}
        wrestler.rotation = quat.look{-mark.x, 0, -mark.z}
    end
end

-- Each win puts a golden ball on the winner's post.
---@param winner Object
local function award(winner)
    local wins = (mail.wins[winner.name] or 0) + 1
    mail.wins[winner.name] = wins
    print(("%s wins the bout, and has %d"):format(winner.name, wins))
    if wins > 10 then return end
    world.spawn{mobility = "none", shape = {type = "sphere", radius = 0.25}, color = {1, 0.8, 0.15},
                position = world.find(winner.name .. " post").position + {0, 1.6 + 0.5 * wins, 0}}
end

---@return number
local function tint() return 0.25 + 0.7 * math.random() end

-- One tier of scenery around the back of the ring, with its spectators.
---@param tier integer
local function build_stand(tier)
    local radius, height = 12 + 1.4 * tier, 0.6 * (tier + 1)
    for seat = -17, 17 do
        local turn = quat.axis_angle({0, 1, 0}, seat * 0.115)
        local foot = turn * vec(0, -1.2, -radius)
        world.spawn{mobility = "none", shape = {type = "box", size = {0.122 * radius, height, 1.4}}, rotation = turn,
                    position = foot + {0, height / 2, 0}, color = {0.42 + 0.06 * tier, 0.3 + 0.05 * tier, 0.24}}
        if math.random() < 0.8 then
            world.spawn{mobility = "none", position = foot + {0, height + 0.4, 0}, color = {tint(), tint(), tint()},
                        shape = SPECTATOR}
        end
    end
end

function on_start()
    mail.marks, mail.wins = {}, {}
    for _, wrestler in ipairs(world.objects("wrestler")) do mail.marks[wrestler.name] = wrestler.position end
    line_up()
    for tier = 0, 2 do build_stand(tier) end
end

---@param n integer
function on_step(n)
    if mail.over_at then
        if n < mail.over_at then return end
        mail.over_at = nil
        line_up()
    end
    mail.fighting = n >= mail.next_bout
    local standing = {}
    for _, wrestler in ipairs(world.objects("wrestler")) do
        if wrestler.position.y < FLOOR and not mail.out[wrestler.name] then
            mail.out[wrestler.name] = true
            print(wrestler.name .. " is out")
        end
        if not mail.out[wrestler.name] then standing[#standing + 1] = wrestler end
    end
    if #standing > 1 then return end
    if standing[1] then award(standing[1]) end
    mail.over_at = n + PAUSE
end
