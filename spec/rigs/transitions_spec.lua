-- Every transition of the shipped animators, played beside the two states that it joins.
local data = require "gait.base.data"
local gait = require "gait"
local puppet = require "spec.animation.puppet"

-- How many times each transition is tried from each state: at other moments and paces.
local TRIES = (tonumber(os.getenv "GAIT_SWEEP") or 0) // 20 + 1
local PROGRESS_TICKS, AIM_FADE_TICKS = 45, 13
-- Of the bound, for a joint against its parent. A layer that fades out bends a quick swing a little.
local OWN_MOTION_RATIO = 1.1
local PACES = { {}, { forward = 0.5 }, { forward = 1 }, { forward = 1, sprint = true } }

-- The ability_int_data for which a state has a motion, where that is not 1.
local CHOICES = { start_left = 2 }

local JOINTS = {
  humanoid = require("rigs.humanoid.body").joints,
  horse = require("rigs.horse.body").joints,
}

--- The table that a shipped animator's file gives to gait.animator.
local function source_of(name)
  local plain = { animator = function(source) return source end }
  local env = setmetatable({ require = function() return plain end }, { __index = _G })
  return assert(loadfile("scripts/animators/" .. name .. ".lua", "t", env))()
end

--- An animator as it is, but that the parameter `go` picks a transition by its number. Also gives
--- a case for each of the original's, with the numbers that it needs.
local function steered(source)
  local cases, count = {}, 0
  local function steer(layer)
    local copy, cuts = data.merge({}, layer, { states = {}, transitions = {} }), {}
    local function number(rule, changes)
      count = count + 1
      local steered_rule = data.merge({}, rule, changes, { when = "go == " .. count })
      steered_rule.from, steered_rule.restart = nil, true
      table.insert(copy.transitions, steered_rule)
      return count
    end
    for index, state in ipairs(layer.states) do
      copy.states[index] = data.merge({}, state, { progress = state.progress and "progress" })
      cuts[index] = { name = state[1], go = number { to = state[1], fade = 0 } }
    end
    for _, rule in ipairs(layer.transitions or {}) do
      local from = rule.from and data.set(type(rule.from) == "table" and rule.from or { rule.from })
      local case =
        { to = rule.to, fade = rule.fade or 0.2, layer = layer[1], sources = {}, rest = cuts[1].go }
      case.go, case.cut = number(rule), number(rule, { fade = 0 })
      for _, cut in ipairs(cuts) do
        local may_leave = cut.name ~= rule.to or rule.restart
        if may_leave and (not from or from[cut.name]) then table.insert(case.sources, cut) end
      end
      if case.sources[1] then table.insert(cases, case) end
    end
    return copy
  end
  local animator = steer(source)
  animator.parameters = { "go", "progress", table.unpack(source.parameters or {}) }
  animator.layers = {}
  for index, layer in ipairs(source.layers or {}) do
    animator.layers[index] = steer(layer)
  end
  return gait.animator(animator), cases
end

--- Three characters at one pace: to stay in the old state, to cut to the new, and to go between.
local function spawn_trio(name, animator, pace)
  local world, trio = puppet.world(), {}
  local publish = gait.ability { name = "publish", start = "manual", index = 1 }
  world:box { center = { 0, -0.5, 0 }, size = { 10, 1, 100000 } }
  for index = 1, 3 do
    trio[index] = world:character {
      rig = name,
      animator = animator,
      movement = "combat",
      abilities = { publish, "speed_change" },
      collide_characters = false,
    }
    trio[index]:start "publish"
    trio[index]:set_input(pace)
  end
  world:step(60)
  return trio
end

local function step(trio, go, progress)
  for index, hero in ipairs(trio) do
    hero.animator.go = go and go[index] or 0
    hero.animator.progress = math.min(progress[index] / PROGRESS_TICKS, 1)
  end
  trio[1].world:step()
end

local function enter(trio, layer, state, go, progress)
  for _, hero in ipairs(trio) do
    hero:set_ability_data("publish", CHOICES[state] or 1, 4)
    hero.animator.leg = 0
  end
  step(trio, go, progress)
  assert.equal(state, (trio[3]:playing(layer)))
end

--- Each joint's place beside the character, and its `turn` and `shift` against its parent.
local function pose_of(hero, joints)
  local pose, origin = {}, hero.position
  for index, joint in ipairs(joints) do
    local place, rotation = hero:joint(joint.name)
    local parent = joint.parent and pose[joint.parent.index + 1]
    local undo = parent and parent.undo or hero.rotation:inverse()
    pose[index] = { place = place - origin, undo = rotation:inverse(), turn = undo * rotation }
    pose[index].shift = undo * (place - origin - (parent and parent.place or gait.vec()))
  end
  return pose
end

local function radians_between(a, b)
  local turn = a:inverse() * b
  return 2 * math.atan(math.sqrt(turn.x ^ 2 + turn.y ^ 2 + turn.z ^ 2), math.abs(turn.w))
end

local function furthest(a, b)
  local distance = 0
  for index, joint in ipairs(a) do
    distance = math.max(distance, joint.place:distance(b[index].place))
  end
  return distance
end

--- Raises each entry of `most` to how far two poses differ in it. The first is the furthest that any
--- joint is from its other place. Then come each joint's own turn and shift.
local function note_difference(most, a, b)
  most[1] = math.max(most[1] or 0, furthest(a, b))
  for index, joint in ipairs(a) do
    most[2 * index] = math.max(most[2 * index] or 0, radians_between(joint.turn, b[index].turn))
    most[2 * index + 1] = math.max(most[2 * index + 1] or 0, joint.shift:distance(b[index].shift))
  end
  return most
end

--- The greatest fraction of what is allowed, and its entry.
local function judge(blended, clips, apart, ticks)
  local worst, at = 0, 1
  for index, move in ipairs(blended) do
    local fraction = move / (1.3 * clips[index] + 2 * apart[index] / ticks + 1e-4)
    if index > 1 then fraction = fraction / OWN_MOTION_RATIO end
    if fraction > worst then
      worst, at = fraction, index
    end
  end
  return worst, at
end

--- The fastest that a joint moves in the transition, as a fraction of what is allowed; and how.
local function try(trio, joints, case, source, wait)
  enter(trio, case.layer, source.name, { source.go, source.go, source.go }, { 0, 0, 0 })
  for tick = 1, wait - 1 do
    step(trio, nil, { tick, tick, tick })
  end
  local earlier = pose_of(trio[1], joints)
  step(trio, nil, { wait, wait, wait })
  local start = pose_of(trio[1], joints)
  local last, clips, blended, apart =
    { start, nil, start }, note_difference({}, earlier, start), {}, nil
  local ticks = case.fade * trio[1].world.tick_rate
  for tick = 1, math.ceil(ticks) + 1 do
    local progress = { wait + tick, tick, tick }
    if tick == 1 then
      enter(trio, case.layer, case.to, { 0, case.cut, case.go }, progress)
    else
      step(trio, nil, progress)
    end
    for index, hero in ipairs(trio) do
      local pose = pose_of(hero, joints)
      if last[index] then note_difference(index == 3 and blended or clips, last[index], pose) end
      last[index] = pose
    end
    apart = apart or note_difference({}, start, last[2])
  end
  assert.is_true(furthest(last[2], last[3]) < 1e-4, "it has not ended in the new state")
  local worst, at = judge(blended, clips, apart, ticks)
  -- One joint may rest for as long as a fade lasts, so its speed in the clips is taken over more.
  for tick = math.ceil(ticks) + 2, worst > 1 and at > 1 and PROGRESS_TICKS or 0 do
    local whole_body = clips[1]
    step(trio, nil, { wait + tick, tick, tick })
    for index = 1, 2 do
      local pose = pose_of(trio[index], joints)
      note_difference(clips, last[index], pose)
      last[index], clips[1] = pose, whole_body
    end
    worst, at = judge(blended, clips, apart, ticks)
  end
  step(trio, { case.rest, case.rest, case.rest }, { 0, 0, 0 })
  -- So that all three have stopped aiming before the next try.
  for _ = 1, case.layer and AIM_FADE_TICKS or 0 do
    step(trio, nil, { 0, 0, 0 })
  end
  return worst,
    at == 1 and "the fastest joint"
      or joints[at // 2].name .. (at % 2 == 0 and " turns" or " shifts")
end

for name, joints in data.sorted(JOINTS) do
  describe("the shipped " .. name, function()
    it("moves no joint faster than its clips and its fade allow, in any transition", function()
      local animator, cases = steered(source_of(name))
      local trios, faults, turn = {}, {}, 0
      for index, pace in ipairs(PACES) do
        trios[index] = spawn_trio(name, animator, pace)
      end
      for _, case in ipairs(cases) do
        for _ = 1, TRIES * #case.sources do
          turn = turn + 1
          local source, wait = case.sources[turn % #case.sources + 1], 2 + turn * 17 % 41
          local fraction, how = try(trios[turn // 3 % #trios + 1], joints, case, source, wait)
          if fraction > 1 then
            table.insert(faults, ("%s to %s: %.2f, %s"):format(source.name, case.to, fraction, how))
          end
        end
      end
      assert.is_true(#cases >= 4)
      assert.equal("", table.concat(faults, "\n"))
    end)
  end)
end

describe("a galloping horse", function()
  local function fastest_joint(horse, ticks)
    local fastest, last = 0, pose_of(horse, JOINTS.horse)
    for _ = 1, ticks do
      horse.world:step()
      local pose = pose_of(horse, JOINTS.horse)
      fastest, last = math.max(fastest, furthest(last, pose)), pose
    end
    return fastest
  end

  it("does not flash through its gaits as it stops, or as it starts", function()
    local horse = puppet.world():character { "horse" }
    for wait = 0, 30, 3 do
      horse:teleport { 0, 0, 0 }
      horse:set_input { forward = 1, sprint = true }
      local starting = fastest_joint(horse, 90 + wait)
      local galloping = fastest_joint(horse, 40)
      horse:clear_input()
      assert.is_true(math.max(starting, fastest_joint(horse, 90)) < 1.3 * galloping)
    end
  end)
end)
