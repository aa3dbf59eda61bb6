-- Plays a world for a moment, with each character's scripts put through their paces, for what only
-- running them shows.
local UndeclaredState = require "gait.tools.check.undeclared_state"
local input = require "gait.tools.check.input"
local instances = require "gait.authoring.scripts.instance"

local ROUNDS = 3
local STICKS = { { forward = 1 }, { horizontal = 1 }, { horizontal = 0, forward = -1 } }

local function each_alive(subjects, act)
  for _, subject in ipairs(subjects) do
    if not subject.character.handle.removed then act(subject, subject.character.handle) end
  end
end

local function push_sticks(world, subjects)
  for _, stick in ipairs(STICKS) do
    each_alive(subjects, function(_, handle) handle:set_input(stick) end)
    world.handle:step()
  end
end

--- The nth script of each character has its buttons held for a tick, and is started if it can be.
local function try_script(world, subjects, place)
  each_alive(subjects, function(subject, handle)
    local instance = subject.character.listening[place]
    for _, action in ipairs(instance and input.actions_of(instance) or {}) do
      handle:set_input(action, 1)
    end
    if instance and instance.script.kind == "ability" then handle:start(instance.self) end
  end)
  world.handle:step()
  each_alive(subjects, function(subject, handle)
    local instance = subject.character.listening[place]
    if instance and instance.script.kind == "ability" then handle:stop(instance.self, true) end
    handle:clear_input()
    handle.dead = false
  end)
end

local function instances_of(world, subjects)
  local list, longest = { instances.of(world.handle.scene) }, 0
  each_alive(subjects, function(subject)
    local listening = subject.character.listening
    table.move(listening, 1, #listening, #list + 1, list)
    longest = math.max(longest, #listening)
  end)
  return list, longest
end

---@param world gait.WorldRecord which is of no use afterwards
---@param subjects gait.Subject[]
---@param findings gait.Findings
return function(world, subjects, findings)
  local undeclared_state = UndeclaredState.new(world)
  local list, longest = instances_of(world, subjects)
  undeclared_state:look(list)
  for _ = 1, ROUNDS do
    push_sticks(world, subjects)
    for place = 1, longest do
      try_script(world, subjects, place)
    end
    undeclared_state:look(list)
  end
  undeclared_state:report(findings)
end
