-- Runs specs with the motor moving their characters, and again with the humanoid's clips doing so.
local data = require "gait.base.data"
local gait = require "gait"
local spec = require "gait.spec"

local BY_CLIPS = { use_root_motion_position = true, use_root_motion_rotation = true }

-- Without its upper body, whose events would end a `use` that a spec means to last.
local humanoid = require "scripts.animators.humanoid"
local ANIMATOR = gait.animator {
  smoothing = humanoid.smoothing,
  states = humanoid.states,
  transitions = humanoid.transitions,
}

local rooted = data.merge({}, spec)

function rooted.character(description, where)
  local rig = not (description and description[1]) and { rig = "humanoid", animator = ANIMATOR }
  return spec.character(data.merge({}, description, BY_CLIPS, rig or nil), where)
end

--- As `describe`, which has to be given. `body` gets the helpers to use in place of gait.spec, and
--- whether they use root motion.
return function(describe, name, body)
  describe(name, function() body(spec, false) end)
  describe(name .. " under root motion", function() body(rooted, true) end)
end
