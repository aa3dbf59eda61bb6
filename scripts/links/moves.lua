-- What the shipped abilities share, to declare where they might help and to play their links.
local gait = require "gait"

local moves = {}

local MAX_DROP = 20 -- metres, for a character with no `fall`
local LONG_JUMP_DROP = 8 -- metres; the lower that it may land, the more of the mesh is looked at
local SLACK = 1.3 -- times the reach of a plain arc, as a ledge may be caught or a late jump made
local CLIP_LAG = 0.4 -- seconds that root motion takes to get up to speed
local BODY_LENGTH = 1.5 -- metres more of run-up, for one that cannot sidestep
local TOE = 0.05 -- metres above the floor, at which it feels for a wall
local MAX_TILT = 0.65 -- of a wall's normal, along up
local HEEL = 0.15 -- metres past an edge, at which it still stands well enough to take off

--- The instance of an ability that it lists and may use.
---@param character gait.Character
---@param name string
---@return table?
function moves.ability(character, name)
  local ability = character:ability(name)
  return ability and ability.enabled and ability or nil
end

---@param character gait.Character
---@return number metres
function moves.max_drop(character)
  return gait.peek(character:ability "fall", "max_drop") or MAX_DROP
end

--- The metres in which it gets up to a speed.
---@param character gait.Character
---@param speed number
---@return number
function moves.run_up(character, speed)
  local motor = character.motor
  local metres = motor.use_root_motion_position and speed * CLIP_LAG
    or speed * speed / math.max(2 * motor.acceleration, 1)
  return math.min(metres + (motor.sideways_multiplier > 0 and 0.2 or BODY_LENGTH), 20)
end

--- Its top speed, and the action to hold for that if there is one.
---@param character gait.Character
---@return number
---@return string?
function moves.sprint(character)
  local ability = moves.ability(character, "speed_change")
  local action = gait.peek(ability, "action")
  local multiplier = action and gait.peek(ability, "multiplier") or 1
  return character.motor.speed * math.max(multiplier, 1), multiplier > 1 and action or nil
end

--- A move that begins with a jump, for the caller to adjust. Nil for a character that cannot jump.
---@param character gait.Character
---@param sprints boolean
---@param jump? table the instance, if it is not the one called "jump"
---@return gait.Move?
---@return number height of the jump
function moves.jump(character, sprints, jump)
  jump = jump or moves.ability(character, "jump")
  local height = jump and jump.action and gait.peek(jump, "height")
  local gravity = character.world.gravity * character.gravity_scale
  if not (jump and height) or gravity <= 0 then return nil, 0 end
  local speed, sprint = character.motor.speed, nil
  if sprints then
    speed, sprint = moves.sprint(character)
  end
  local lightest =
    math.min(gait.peek(jump, "apex_gravity") or 1, gait.peek(jump, "fall_gravity") or 1, 1)
  local rising = math.sqrt(2 * math.max(height, 0.1) / (gravity * lightest))
  return {
    rise = { -math.min(moves.max_drop(character), LONG_JUMP_DROP), height + character.radius },
    distance = { 0, SLACK * speed * 2 * rising + 4 * character.radius },
    -- Half way down the longest drop, this many metres along go with each metre down.
    glide_ratio = speed / math.sqrt(gravity * lightest * LONG_JUMP_DROP),
    run_up = moves.run_up(character, speed),
    cost = sprints and 3 or 2,
    style = { jump = jump.action, sprint = sprint, lead = sprints and rising * 0.6 or 0.1 },
  },
    height
end

--- Jumps at a ledge that is too high to land on, walking and then at a sprint.
---@param character gait.Character
---@param above number metres over the top of the jump, up to which something else gets it there
---@param reach number likewise, up to which this does
---@param cost number
---@return gait.Move[]
function moves.catch(character, above, reach, cost)
  local list = {}
  for index, sprints in ipairs { false, true } do
    local move, height = moves.jump(character, sprints)
    if not move or reach <= above or sprints and not move.style.sprint then break end
    move.rise, move.cost = { height + above, height + reach }, cost + index - 1
    move.distance[1] = sprints and list[1].distance[2] / 3 or 0
    list[index] = move
  end
  return list
end

local function is_time_to_jump(character, link)
  local step, speed = character.step_height, character.speed
  local reach = 0.1 + speed * link.style.lead
  -- A long body meets a wall well before its middle is at the edge.
  if
    link.along + reach > (character.motor.sideways_multiplier > 0 and 0 or -BODY_LENGTH) - HEEL
  then
    local _, _, up, facing = character:sweep(0, TOE, 0, 0, 0, reach)
    if character.touching_wall or facing and facing < -0.5 and up < MAX_TILT then return true end
  end
  -- A press takes effect on the next tick.
  local ahead = 2 * speed * character.dt - HEEL
  local has_floor = link.along + ahead < 0 or character:probe(0, step, ahead, 0, -2 * step - 0.1, 0)
  return not has_floor or link.along > 2 * character.radius + HEEL
end

--- The `play_link` of a move that `moves.jump` made: takes off at the last moment, and holds on.
---@param character gait.Character
---@param link gait.Crossing
---@return table<string, boolean> actions
function moves.take_off(character, link)
  link.jumped = link.jumped or is_time_to_jump(character, link)
  local style = link.style
  local actions = { [style.jump] = link.jumped }
  if style.sprint then actions[style.sprint] = true end
  return actions
end

--- Walking off a ledge and riding a lift, which take no ability but the one that follows paths.
---@param _ table
---@param character gait.Character
---@return gait.Move[]
function moves.on_foot(_, character)
  local rise, near = { -moves.max_drop(character), character.step_height }, 2 * character.radius
  return {
    { name = "drop", rise = rise, distance = { 0, near + 1 }, glide_ratio = 0.5, cost = 1 },
    { name = "lift", way = "lift", cost = 8 },
  }
end

--- A move under something that is too low to walk under.
---@param length number metres
---@param run_up number metres
---@param cost number
---@param style? table
---@return gait.Move
function moves.under(length, run_up, cost, style)
  return {
    way = "under",
    rise = { -1, 1 },
    distance = { 0, length },
    run_up = run_up,
    cost = cost,
    style = style,
  }
end

return moves
