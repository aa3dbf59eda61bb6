-- The props round a character: outlines that tell which are awake, their joints, and a panel about
-- the nearest.
local Ui = require "gait.tools.workbench.ui"
local debug_draw = require "gait.tools.workbench.debug_draw"
local wireframe = require "gait.tools.workbench.wireframe"

local props_view = {}

local colors = Ui.colors
local RANGE, PANEL_RANGE = 15, 4 -- metres
local MAX_OUTLINES, MAX_JOINT_LINES = 64, 3

---@alias gait.NearProp { body: gait.Body, distance: number }

--- The nearest first.
---@param character gait.Character
---@return gait.NearProp[]
function props_view.near(character)
  local found = {}
  for _, hit in ipairs(character.world:overlap_sphere(character.position, RANGE)) do
    if hit.body and hit.body.mass then
      found[#found + 1] = { body = hit.body, distance = hit.point:distance(character.position) }
    end
  end
  table.sort(found, function(a, b)
    if a.distance ~= b.distance then return a.distance < b.distance end
    return a.body.id < b.body.id
  end)
  return table.move(found, 1, math.min(#found, MAX_OUTLINES), 1, {})
end

local function draw_joint(window, joint)
  local from, to = joint:ends()
  window:world_line(from, to, colors.amber, 2)
  window:world_line(to, joint.body.position, Ui.faded(colors.amber, 0x70), 1.2)
  if joint.axis then
    window:world_line(from - joint.axis * 0.6, from + joint.axis * 0.6, colors.violet, 2)
  end
  debug_draw.dot(window, from, colors.amber, 7)
  debug_draw.dot(window, to, colors.amber, 7)
end

--- The joints that hold any of those props.
---@param world gait.World
---@param near gait.NearProp[]
---@return gait.Joint[]
local function joints_of(world, near)
  local shown, found = {}, {}
  for _, prop in ipairs(near) do
    shown[prop.body] = true
  end
  for _, joint in ipairs(near[1] and world:joints() or near) do
    if shown[joint.body] or shown[joint.other] then found[#found + 1] = joint end
  end
  return found
end

---@param ui gait.ui.Ui
---@param world gait.World
---@param near gait.NearProp[]
function props_view.draw_outlines(ui, world, near)
  for _, prop in ipairs(near) do
    local color = prop.body.sleeping and Ui.faded(colors.dim, 0x90) or colors.green
    wireframe.body(ui.window, prop.body, prop.body.position, color)
  end
  for _, joint in ipairs(joints_of(world, near)) do
    draw_joint(ui.window, joint)
  end
end

--- The capsules of the characters that are ragdolls, coloured as props are.
---@param ui gait.ui.Ui
---@param subject gait.Character
function props_view.draw_ragdolls(ui, subject)
  for _, character in ipairs(subject.world:characters()) do
    local state = character.ragdoll
    if state and character.position:distance(subject.position) < RANGE then
      local color = state == "resting" and Ui.faded(colors.dim, 0x90) or colors.green
      for _, part in ipairs(character:ragdoll_parts()) do
        wireframe.capsule(ui.window, part.from, part.to, part.radius, color)
      end
    end
  end
end

local function joint_text(joint)
  local from, to = joint:ends()
  local measure = joint.angle and ("%.1f°"):format(joint.angle)
    or joint.offset and Ui.hundredths(joint.offset) .. " m"
    or ("%.2f of %.2f m"):format(from:distance(to), joint.length)
  return ("%s  %s"):format(joint.name or joint.shape, measure)
end

--- Takes its room off the bottom of `area`, if a prop is close.
---@param ui gait.ui.Ui
---@param area gait.ui.Box
---@param near gait.NearProp[]
function props_view.draw_panel(ui, area, near)
  if not near[1] or near[1].distance > PANEL_RANGE then return end
  local body = near[1].body
  local lines = {
    ("%s kg  %.2f m/s  %.0f°/s"):format(
      Ui.show(body.mass),
      body.velocity:length(),
      body.angular_velocity:length()
    ),
    ("friction %s  restitution %s"):format(Ui.show(body.friction), Ui.show(body.restitution)),
  }
  for index, joint in ipairs(joints_of(body.world, { near[1] })) do
    if index <= MAX_JOINT_LINES then lines[#lines + 1] = joint_text(joint) end
  end
  local room = ui:panel(ui:strip(area, -1 - #lines))
  local title = ui:row(room)
  local color = body.sleeping and colors.dim or colors.green
  ui:text(ui:column(title, -6), body.sleeping and "asleep" or "awake", color, 1)
  ui:text(title, body.name or ("%s %d"):format(body.shape, body.id), colors.text)
  for _, line in ipairs(lines) do
    ui:text(ui:row(room), line, colors.dim)
  end
end

return props_view
