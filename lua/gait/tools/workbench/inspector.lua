-- The left panel: one character's input, its abilities and why each is or is not active, its states
-- and its animator.
local Ui = require "gait.tools.workbench.ui"
local camera_view = require "gait.tools.workbench.camera_view"
local core = require "gait.core"
local data = require "gait.base.data"
local instances = require "gait.authoring.scripts.instance"
local text_layout = require "gait.tools.text_layout"
local external_input = require "gait.world.external_input"
local windows = require "gait.window"

local colors = Ui.colors
local PARAMETER_LINES = 5.5 -- with their heading
local NAME_LETTERS = 14

--- Asking why takes two snapshots, so in a large world it is given no more than this fraction of the time.
local MAX_SHARE, CHEAP_SECONDS = 0.05, 0.003

---@class gait.Inspector
---@field private reasons table<string, string> by ability
---@field private asked? gait.Character whose those are
---@field private due number the time at which to ask again
local Inspector = {}
Inspector.__index = Inspector

---@return gait.Inspector
function Inspector.new() return setmetatable({ reasons = {}, due = 0 }, Inspector) end

--- `why` runs each `can_start`, which might change something; so whatever it changes is undone.
---@param character gait.Character
function Inspector:ask(character)
  local started = windows.clock()
  if started < self.due and character == self.asked then return end
  self.asked = character
  pcall(external_input.harmlessly, character.world, function()
    for _, instance in ipairs(instances.all(character.abilities)) do
      self.reasons[instance.name] = character:why(instance.name)
    end
  end)
  local spent = windows.clock() - started
  self.due = spent > CHEAP_SECONDS and started + spent / MAX_SHARE or 0
end

local function stick_of(name, color, x, y) return { name = name, color = color, x = x, y = y } end

--- The inner circle is an input of 1; abilities may lengthen it to fill the outer.
local function draw_stick(ui, box, sticks)
  local window, half = ui.window, box.height / 2
  local x, y, reach = box.x + half, box.y + half, half / 2.3
  window:rectangle(box.x, box.y, box.height, box.height, colors.well, half)
  window:rectangle(x - reach, y - reach, 2 * reach, 2 * reach, colors.well, reach)
  for index, stick in ipairs(sticks) do
    local scale = reach / math.max(1, math.sqrt(stick.x ^ 2 + stick.y ^ 2) / 2.1)
    local tip_x, tip_y, dot =
      x + stick.x * scale, y - stick.y * scale, ui.line * (0.7 - 0.15 * index)
    window:line(x, y, tip_x, tip_y, stick.color, 1.5)
    window:rectangle(tip_x - dot / 2, tip_y - dot / 2, dot, dot, stick.color, dot)
  end
end

local function draw_input(ui, room, character)
  ui:heading(room, "input")
  local box = ui:row(room, 3.2)
  local sticks = {
    stick_of("raw", colors.dim, character:raw_input_xy()),
    stick_of("processed", colors.blue, character:input_xy()),
  }
  draw_stick(ui, ui:column(box, box.height / ui.letter + 2), sticks)
  for _, stick in ipairs(sticks) do
    local text = ("%-9s  x %5s  y %5s"):format(
      stick.name,
      Ui.hundredths(stick.x),
      Ui.hundredths(stick.y)
    )
    ui:text(ui:row(box), text, stick.color)
  end
  local held = {}
  for action in data.sorted(core.actions(character.world)) do
    local value = character:axis(action)
    if value ~= 0 then
      held[#held + 1] = value == 1 and action or action .. " " .. Ui.show(value)
    end
  end
  ui:text(
    ui:row(box),
    held[1] and table.concat(held, ", ") or "nothing held",
    held[1] and colors.amber or colors.faint
  )
end

--- The sentence without the name that is beside it already.
local function shortened(reason, name)
  if reason:sub(1, #name + 1) ~= name .. " " then return reason end
  return (
    reason
      :sub(#name + 2)
      :gsub("^is ", "")
      :gsub("^active: ", "")
      :gsub("^cannot start: ", "")
      :gsub("^waiting for ", "awaits ")
      :gsub("^.*; in the phase '(.-)' for ", "%1: ")
  )
end

--- A line of { instance, name, reason } for each ability, and more, with no name, for a long reason.
---@private
function Inspector:ability_lines(character, letters)
  local lines = {}
  for _, instance in ipairs(instances.all(character.abilities)) do
    local name = instance.name
    local parts = text_layout.wrap(shortened(self.reasons[name] or "", name), math.max(letters, 1))
    for index = 1, math.max(#parts, 1) do
      lines[#lines + 1] =
        { instance = instance, name = index == 1 and name or nil, reason = parts[index] or "" }
    end
  end
  return lines
end

---@private
function Inspector:draw_abilities(ui, room, character, choose)
  local lines =
    self:ability_lines(character, math.floor((room.width - 4) / ui.letter) - NAME_LETTERS - 1)
  ui:heading(room, "abilities, by priority")
  ui:list(room, {
    id = "abilities",
    count = #lines,
    draw = function(index, row)
      local line, instance = lines[index], lines[index].instance
      local is_active = character:active(instance.name)
      local color = core.is_suspended(instance.self) and colors.red or is_active and colors.green
      row.id = line.name and "ability " .. line.name or "reason " .. index
      row.hint = (self.reasons[instance.name] or "") .. "\nClick to tune it."
      function row.left() choose(instance) end
      local hovered = ui:region(row)
      if hovered or color then ui:fill(row, color and Ui.faded(color, 0x28) or colors.well, 0) end
      local rest = Ui.inset(row, 2, 0)
      ui:text(ui:column(rest, NAME_LETTERS), line.name or "", color or colors.text)
      ui:column(rest, 1)
      ui:text(rest, line.reason, color or colors.dim)
    end,
  })
end

---@param body gait.Body?
local function ground_text(body)
  if not body then return "none" end
  local shape = body.one_way and "one-way " .. body.shape or body.shape
  local size = ("%.4g x %.4g x %.4g m"):format(body.size:unpack())
  return body.name and ("%s: %s, %s"):format(body.name, shape, size) or shape .. ", " .. size
end

local function show_shared(value)
  if core.type(value) == "character" or core.type(value) == "body" then
    return value.removed and "removed" or value.name or core.type(value)
  end
  return type(value) == "table" and "{…}" or Ui.show(value)
end

--- The fields that its file declares, and not those of its abilities.
local function shared_text(character)
  local words = {}
  for name in data.sorted(core.archetype(character).resolved.shared or data.EMPTY) do
    words[#words + 1] = name .. "=" .. show_shared(character.shared[name])
  end
  return table.concat(words, " ")
end

--- Lines of { text, color }: its ground, its states, its shared fields, and what each layer plays.
local function state_lines(character, letters)
  local record, names, layers = core.archetype(character), {}, {}
  for _, state in ipairs(record.resolved.states or data.EMPTY) do
    if character:in_state(state.name) then table.insert(names, 1, state.name) end
  end
  local states = names[1] and table.concat(names, ", ") or "none"
  local lines = {
    { text = "ground      " .. ground_text(character.ground_body), color = colors.dim },
    { text = "states      " .. states, color = names[1] and colors.amber or colors.dim },
  }
  if character.camera then
    local text = "camera      " .. camera_view.text(character.camera)
    lines[#lines + 1] = { text = text, color = colors.dim }
  end
  local scale, world = character.time_scale, character.world
  local stop = math.max(character.hit_stop, world.hit_stop)
  if scale ~= 1 or world.time_scale ~= 1 or stop > 0 then
    local text = ("time scale  %s, in a world at %s"):format(
      Ui.show(scale),
      Ui.show(world.time_scale)
    )
    lines[#lines + 1] =
      { text = stop > 0 and ("hit-stop    %.2f s"):format(stop) or text, color = colors.amber }
  end
  for index, text in ipairs(text_layout.wrap(shared_text(character), math.max(letters - 12, 1))) do
    lines[#lines + 1] =
      { text = ("%-11s %s"):format(index == 1 and "shared" or "", text), color = colors.blue }
  end
  for name, number in next, record.animation and record.animation.lists.layer_numbers or data.EMPTY do
    layers[number] = name
  end
  for _, layer in data.sorted(layers) do
    local state, clip, phase = character:playing(layer)
    local text = ("%-11s %s"):format(layer, state)
    if clip then text = ("%s: %s %d%%"):format(text, clip, math.floor(100 * phase)) end
    lines[#lines + 1] = { text = text, color = colors.text }
  end
  return lines
end

--- The animator's parameters that are not zero, to the nearest hundredth.
local function parameters_text(character)
  local words = {}
  for name in data.sorted(core.parameter_names(character.world)) do
    local value = character.animator[name]
    if value == true then
      words[#words + 1] = name
    elseif value and math.abs(value) >= 0.005 then
      words[#words + 1] = name .. "=" .. Ui.show(tonumber(Ui.hundredths(value)))
    end
  end
  return table.concat(words, " ")
end

local function draw_title(ui, room, character, next_character)
  local row = ui:row(room, 1.3)
  local name = character.name or ("character " .. character.id)
  local hint = "Click for the next character."
  ui:button(
    row,
    { id = "character", label = name:sub(1, 24) .. " ›", hint = hint, act = next_character }
  )
  local ground_state = character.sliding and "sliding"
    or character.grounded and "grounded"
    or "in the air"
  ui:text(ui:column(row, -11), ground_state, character.grounded and colors.dim or colors.amber, 1)
  local movement = instances.of(character.movement)
  ui:text(row, " " .. (movement and movement.name or "no movement type"), colors.dim)
end

---@param ui gait.ui.Ui
---@param box gait.ui.Box
---@param character gait.Character
---@param acts { choose: fun(instance: gait.Instance), next_character: fun() }
function Inspector:draw(ui, box, character, acts)
  local room = ui:panel(box)
  draw_title(ui, room, character, acts.next_character)
  draw_input(ui, room, character)
  local letters = math.floor(room.width / ui.letter)
  local lines = state_lines(character, letters)
  -- The parameters come and go, so the room that is kept for them is fixed.
  local kept = math.min(room.height / 2, (#lines + PARAMETER_LINES) * ui.line)
  for _, line in ipairs(text_layout.wrap(parameters_text(character), letters)) do
    lines[#lines + 1] = { text = line, color = colors.dim }
  end
  room.height = room.height - kept
  self:draw_abilities(ui, room, character, acts.choose)
  room.height = room.height + kept
  ui:heading(room, "states and animator")
  ui:list(room, {
    id = "states",
    count = #lines,
    draw = function(index, row) ui:text(row, lines[index].text, lines[index].color) end,
  })
end

return Inspector
