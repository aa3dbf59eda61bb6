local gait = require "gait"

local AXES = { x = gait.vec(1, 0, 0), y = gait.vec(0, 1, 0), z = gait.vec(0, 0, 1) }
local SLACK = 1e-4 -- metres past a bound, which are left alone as rounding
local MAX_MOVE = 1000 -- metres back toward the bounds, in one tick

local params = {
  body = {
    false,
    type = "body",
    help = "The bounds are in its local space, instead of the world's.",
  },
}
local BOUNDS = {}
for _, name in ipairs { "x", "y", "z" } do
  for _, side in ipairs { { "min", -1, "least" }, { "max", 1, "greatest" } } do
    local key = ("%s_%s_position"):format(side[1], name)
    params[key] = {
      false,
      type = "number",
      unit = "m",
      help = ("The %s %s of its feet."):format(side[3], name),
    }
    table.insert(BOUNDS, { key = key, sign = side[2], outward = AXES[name] * side[2] })
  end
end

--- The m/s at which its platform takes it through the space that the bounds are in.
local function drift(character, body)
  if not body then return character.platform_velocity end
  local spin = body.angular_velocity * math.rad(1)
  local own = body.velocity + spin:cross(character.position - body.position)
  -- A body that is moved by its `position` shows no velocity, and is taken for part of the platform.
  if body.moving and own:length() == 0 then return own end
  return character.platform_velocity - own
end

--- Does what a wall would, if it were `gap` metres away along a direction.
local function keep_from(character, outward, gap, carried, dt)
  local right, up, ahead = character:to_local(outward)
  local limit, x, y = math.max(gap, 0) / dt, character:input_xy()
  local turned_right, turned_ahead =
    gait.yaw.rotate(right, ahead, -select(3, character:requested_turn()))
  local push = x * turned_right + y * turned_ahead - limit / math.max(character.motor.speed, SLACK)
  if push > 0 then character:edit_input(x - push * turned_right, y - push * turned_ahead) end

  local vx, vy, vz = character:local_velocity()
  local speed = vx * right + vy * up + vz * ahead
  if (speed - limit) * dt > SLACK then
    local excess = speed - limit
    character:set_local_velocity(vx - excess * right, vy - excess * up, vz - excess * ahead)
    speed = limit
  end
  local beyond = (speed + carried:dot(outward)) * dt - gap
  if beyond > SLACK then character:move(outward * -math.min(beyond, MAX_MOVE)) end
end

return gait.ability {
  summary = "Keeps the character within a box, whose sides stop it as walls would.",
  concurrent = true,
  params = params,

  update = function(self, character, dt)
    local body = self.body
    if body and body.removed then return end
    for _, bound in ipairs(BOUNDS) do
      if self[bound.key] then
        local place = body and gait.vec(character:point_on(body, 0, 0, 0)) or character.position
        local gap = self[bound.key] * bound.sign - place:dot(bound.outward)
        local outward = body and body.rotation * bound.outward or bound.outward
        keep_from(character, outward, gap, drift(character, body), dt)
      end
    end
  end,
}
