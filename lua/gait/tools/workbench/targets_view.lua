-- What a character looks at, reaches for and is warped to, marked in the world.
local Ui = require "gait.tools.workbench.ui"
local debug_draw = require "gait.tools.workbench.debug_draw"
local core = require "gait.core"

local targets_view = {}

local colors = Ui.colors
local LIMBS = { "hand_l", "hand_r", "foot_l", "foot_r" }
local MISSED = 0.03 -- metres, beyond which a limb has not reached its point
local HEAD_HEIGHT = 0.85 -- of a character's height

local function head_of(character)
  return character.position + character.up * (HEAD_HEIGHT * character.height)
end

local function mark(ui, from, to, text, color, side)
  ui.window:world_line(from, to, color, 1.5)
  debug_draw.dot(ui.window, to, color, 7)
  debug_draw.label(ui, to, text, color, side or 1)
end

local function mark_limb(ui, character, limb, lag)
  local point, arrived = character:reaching(limb)
  if not point then return end
  local joint = character:limb(limb) and character:joint(limb) or point
  local gap, text, color = joint:distance(point), limb, arrived and colors.green or colors.amber
  if arrived and gap > MISSED then
    text, color = ("%s %s m short"):format(limb, Ui.hundredths(gap)), colors.red
  end
  mark(ui, joint + lag, point + lag, text, color, limb:find "_l" and -1 or 1)
end

---@param ui gait.ui.Ui
---@param character gait.Character
function targets_view.draw(ui, character)
  local lag = ui.window:drawn_position(character) - character.position
  local watched, goal = character.look_at, character.warp_target
  if watched then
    local kind = core.type(watched)
    local point = kind == "character" and head_of(watched) or kind == "body" and watched.position
    mark(ui, head_of(character) + lag, point or watched, "look_at", colors.violet)
  end
  if goal then mark(ui, character.position + lag, goal, "warp_motion", colors.blue) end
  for _, limb in ipairs(LIMBS) do
    mark_limb(ui, character, limb, lag)
  end
end

return targets_view
