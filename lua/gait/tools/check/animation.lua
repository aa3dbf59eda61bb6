-- A character's rig and animator, against its shape and the ways in which it moves.
local Findings = require "gait.tools.check.findings"
local core = require "gait.core"
local data = require "gait.base.data"
local instances = require "gait.authoring.scripts.instance"

local animation = {}

--- A clip that an animator may play.
---@class gait.CheckedClip
---@field name string
---@field state string
---@field loop boolean
---@field events table<string, true>
---@field right number metres that its root travels in one pass
---@field forward number
---@field turn number degrees
---@field directions { x: number, y: number }[] the ways of travel that it is for

local AXES = { horizontal = "x", travel_x = "x", forward = "y", travel_y = "y" }
local STILL_METRES, STILL_DEGREES = 0.01, 0.5

--- By a rig's own table for each clip.
local traced = setmetatable({}, { __mode = "k" })

local function root_motion_of(rig, clip)
  traced[clip] = traced[clip]
    or { core.root_motion(rig.model, data.index_of(rig.facts.clips, clip)) }
  return table.unpack(traced[clip])
end

local function clip_of(built, node, blended_way)
  local rig, state = built.rig, built.lists.states[node.state].name
  local right, _, forward, turn = root_motion_of(rig, rig.clips[node.clip])
  local sign, speed = node.reverse and -1 or 1, node.speed or { 0, 0 }
  local clip = {
    name = node.clip,
    state = state,
    loop = node.loop,
    events = {},
    right = right,
    forward = forward,
    turn = turn,
  }
  clip.directions =
    { { x = right * sign, y = forward * sign }, { x = speed[1], y = speed[2] }, blended_way }
  for _, event in ipairs(node.events) do
    clip.events[event.name] = true
  end
  return clip
end

local function gather(built, index, values, direction, clips)
  local lists = built.lists
  local node = lists.nodes[index]
  if node.clip then clips[#clips + 1] = clip_of(built, node, direction) end
  for number = node.first_child or 1, (node.first_child or 1) + (node.child_count or 0) - 1 do
    local place = lists.nodes[number].place
    if not values[node.parameter] or values[node.parameter] == place[1] then
      local inner = data.merge({}, direction)
      for axis, input in ipairs(place and { node.x, node.y } or data.EMPTY) do
        inner[AXES[lists.inputs[input].parameter] or "other"] = place[axis]
      end
      gather(built, number, values, inner, clips)
    end
  end
end

--- Whether a rule can apply with these values, and whether it asks for this ability at all.
local function judge(rule, values)
  local applies, is_for_ability = true, false
  for _, test in ipairs(rule.tests) do
    local value = values[test.parameter]
    local order = value
      and (value < test.value and "below" or value > test.value and "above" or "equal")
    if order and not test[order] then applies = false end
    if order == "equal" and test.equal and test.parameter == "ability_index" then
      is_for_ability = true
    end
  end
  return applies, is_for_ability
end

--- The clips that the base layer may play while its parameters have these values. For an
--- `ability_index` above 0 they are that ability's own, and nil if the animator has no rule for it.
---@param subject gait.Subject
---@param values table<string, number>
---@return gait.CheckedClip[]?
function animation.clips(subject, values)
  local built = subject.character.animation
  if not built then return nil end
  local general = (values.ability_index or 0) == 0
  local states, known, clips = { general or nil }, general, {}
  local judged = data.merge({ ability_index = 0 }, values)
  for _, rule in ipairs(built.lists.layers[1].rules) do
    local applies, is_for_ability = judge(rule, judged)
    known = known or is_for_ability
    if applies and (general or is_for_ability) then states[rule.to] = true end
  end
  for state in data.sorted(states) do
    gather(built, built.lists.states[state].node, values, { x = 0, y = 0 }, clips)
  end
  return known and clips or nil
end

local ROOT_MOTION = {
  use_root_motion_position = function(clip)
    return math.abs(clip.right) + math.abs(clip.forward) > STILL_METRES
  end,
  use_root_motion_rotation = function(clip) return math.abs(clip.turn) > STILL_DEGREES end,
}

local function check_root_motion(subject, key, index, asker, place)
  local clips = animation.clips(subject, { ability_index = index }) or animation.clips(subject, {})
  for _, clip in ipairs(clips or data.EMPTY) do
    if ROOT_MOTION[key](clip) then return end
  end
  local lack = clips
      and "none of the clips that would play has any; use clips that do (see `gait inspect`)"
    or "the character has no rig; give it one"
  subject.findings:add("error", place, "%s asks for %s, but %s, or turn that off", asker, key, lack)
end

local function check_all_root_motion(subject, key)
  local resolved, motor = subject.character.resolved, subject.motor
  if motor.self[key] then
    check_root_motion(subject, key, 0, "the motor", subject:place_of(motor, key))
  end
  for _, instance in ipairs(subject:scripts()) do
    if instance.script.kind == "ability" and instances.setting(instance, "motor")[key] then
      local index = instances.setting(instance, "index")
      check_root_motion(subject, key, index, instance.name, subject:place_of(instance, key))
    end
  end
  local function check_named(noun, name)
    check_root_motion(subject, key, 0, noun .. name, Findings.place_of(subject.origins, name))
  end
  for _, state in ipairs(resolved.states or data.EMPTY) do
    if state.motor and state.motor[key] then check_named("the state ", state.name) end
  end
  for _, item in ipairs(resolved.items or data.EMPTY) do
    if item[(key:gsub("^use", "force"))] then check_named("the item ", item.name) end
  end
end

--- As fractions of a rig's height. A foot is lower than the first, and further than the second from
--- the middle.
local FOOT_HEIGHT, FOOT_OFFSET = 0.15, 0.02

--- The metres from the last joint near the ground to the first, on the right (1) or the left (-1).
local function stance_length(character, rig, side)
  local height, back, front = rig.facts.max.y, math.huge, -math.huge
  for name in pairs(rig.joints) do
    local right, up, forward =
      character:to_local((character:joint(name) - character.position):unpack())
    if up < FOOT_HEIGHT * height and right * side > FOOT_OFFSET * height then
      back, front = math.min(back, forward), math.max(front, forward)
    end
  end
  return front - back
end

--- A biped may be as long as it likes, with a tail, a snout or a lance. Without `feet` to count, a
--- rig has four legs if it stands on a quarter of its length. A tail lies on one side at most.
---@param subject gait.Subject
local function has_four_legs(subject, built)
  if #built.lists.legs > 0 then return #built.lists.legs == 4 end
  local character, rig = subject.character.handle, built.rig
  local stance = math.min(stance_length(character, rig, 1), stance_length(character, rig, -1))
  return stance > (rig.facts.max.z - rig.facts.min.z) / 4
end

--- A rig's bounds take in hair, tails and props, so only a gross difference counts.
local function check_fit(subject, built)
  local rig = built.rig
  local extent, min, max = subject:extent(), rig.facts.min, rig.facts.max
  local length = extent.ahead + extent.behind
  local place = Findings.place_of(subject.origins, "rig")
  if rig.facts.triangles == 0 then return end
  if extent.height < 0.7 * max.y or extent.height > 1.3 * max.y then
    local format =
      "the rig is %.2f m tall and the capsules %.2f m; change the rig's 'scale', or the 'height' or 'capsules'"
    subject.findings:add("warning", place, format, max.y, extent.height)
  elseif max.z - min.z > math.max(2 * length, 0.75 * max.y) and has_four_legs(subject, built) then
    local format =
      "the rig is %.2f m long and the capsules %.2f m; its 'capsules' should extend from its chest to its hindquarters"
    subject.findings:add("warning", place, format, max.z - min.z, length)
  end
end

local DIRECTIONS = {
  { "left", -1, 0, "sideways_multiplier" },
  { "right", 1, 0, "sideways_multiplier" },
  { "backward", 0, -1, "backwards_multiplier" },
}

local function has_clip_for(clips, x, y)
  for _, clip in ipairs(clips) do
    for _, direction in ipairs(clip.directions) do
      local along = direction.x * x + direction.y * y
      if along > STILL_METRES and along >= math.abs(direction.x * y + direction.y * x) then
        return true
      end
    end
  end
  return false
end

--- The two numbers that a movement type's callback gives for a stick; `...` if it has none.
local function ask(movement, callback, x, y, ...)
  local fn, handle = movement.script.definition.callbacks[callback], movement.owner
  if not fn then return ... end
  local done, first, second =
    core.protect(handle.world, nil, fn, movement.self, handle, x, y, handle.world.dt)
  return done and tonumber(first) or 0, done and tonumber(second) or 0
end

--- Whether a movement type leaves the stick as it is, and does not turn to where it points.
local function travels_so(movement, x, y)
  local input_x, input_y = ask(movement, "input", x, y, x, y)
  return input_x * x + input_y * y > 0.9 and math.abs((ask(movement, "yaw", x, y, 0))) < 45
end

--- What makes the character travel this way and not turn to face it.
local function cause_of_direction(subject, x, y)
  local movement = subject.character.movement
  if movement and travels_so(movement, x, y) then return movement end
  if movement and instances.setting(movement, "independent_look") then return nil end
  for _, instance in ipairs(subject:scripts()) do
    if instance.script.kind == "ability" and instances.setting(instance, "face_look") then
      return instance
    end
  end
end

--- Where the clips do not say which way they go, there is nothing to tell by.
local function check_directions(subject, built)
  local clips = animation.clips(subject, {}) --[[@as gait.CheckedClip[] ]]
  for _, direction in ipairs(has_clip_for(clips, 0, 1) and DIRECTIONS or data.EMPTY) do
    local name, x, y, multiplier = table.unpack(direction)
    local cause = subject.motor.self[multiplier] > 0
      and not has_clip_for(clips, x, y)
      and cause_of_direction(subject, x, y)
    if cause then
      local format = "no clip goes %s, as the character does under %s; blend one in, or set %s to 0"
      local place = Findings.place_of({ built.lists.origin or subject.origins[1] }, "states")
      subject.findings:add("warning", place, format, name, cause.name, multiplier)
    end
  end
end

---@param subject gait.Subject
function animation.check(subject)
  for key in next, ROOT_MOTION do
    check_all_root_motion(subject, key)
  end
  local built = subject.character.animation
  if not built then return end
  check_fit(subject, built)
  check_directions(subject, built)
end

return animation
