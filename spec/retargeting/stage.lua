-- Characters that play one clip, and measures of their bodies.
local gait = require "gait"
local spec = require "gait.spec"

local stage = {}

stage.LIMB_BONES = {}
for _, side in ipairs { "_l", "_r" } do
  for upper, lower in ("thigh shin shin foot upper_arm forearm forearm hand"):gmatch "(%S+) (%S+)" do
    table.insert(stage.LIMB_BONES, { upper .. side, lower .. side })
  end
end

stage.BONES = { { "hips", "thigh_l" }, { "hips", "thigh_r" }, { "foot_l", "toe_l" } }
table.move(stage.LIMB_BONES, 1, #stage.LIMB_BONES, #stage.BONES + 1, stage.BONES)

--- A character that can play any of its rig's clips, and is moved by their root motion.
function stage.actor(rig, world)
  return (world or spec.world()):character {
    rig = rig,
    animator = gait.animator { states = { { "rest" } } },
    motor = { use_root_motion_position = true, use_root_motion_rotation = true },
  }
end

--- Calls `look` after each tick of a clip.
function stage.play(actors, clip, ticks, look)
  for _, actor in ipairs(actors) do
    actor:play(clip, { fade = 0, fade_out = 0 })
  end
  for tick = 1, ticks do
    for _, actor in ipairs(actors) do
      actor.world:step()
    end
    look(tick)
  end
end

function stage.bone(character, bone, method)
  local joint = character[method or "joint"]
  return joint(character, bone[2]) - joint(character, bone[1])
end

function stage.leg_length(character)
  return stage.bone(character, { "thigh_l", "shin_l" }):length()
    + stage.bone(character, { "shin_l", "foot_l" }):length()
end

--- Returns a function that fails if any bone's length is no longer what it is now.
function stage.watch_lengths(character, method)
  local lengths = {}
  for index, bone in ipairs(stage.BONES) do
    lengths[index] = stage.bone(character, bone, method):length()
  end
  return function()
    for index, bone in ipairs(stage.BONES) do
      local length = stage.bone(character, bone, method):length()
      if length ~= length or math.abs(length - lengths[index]) > 0.001 then
        local format = "%s to %s went from %.4f to %.4f m, in %s"
        error(format:format(bone[1], bone[2], lengths[index], length, character:playing()), 2)
      end
    end
  end
end

return stage
