-- The tuning panel: a slider, switch or choice for each parameter that a script declares.
local Ranges = require "gait.tools.workbench.ranges"
local Ui = require "gait.tools.workbench.ui"
local core = require "gait.core"
local data = require "gait.base.data"
local instances = require "gait.authoring.scripts.instance"
local phases = require "gait.authoring.scripts.phases"
local text_layout = require "gait.tools.text_layout"
local tuning = require "gait.world.tuning"

local colors = Ui.colors

local LAYERS = {
  default = { says = "the script's default", color = colors.faint },
  character = { says = "where the script is listed", color = colors.blue, tag = "listed" },
  mod = { says = "the mod %s, which overrides the tuning file", color = colors.violet },
  tuning = { says = "the tuning; a right click removes it", color = colors.amber, tag = "tuned" },
  assignment = {
    says = "an assignment at run time, which overrides the tuning",
    color = colors.green,
    tag = "assigned",
  },
  state = { says = "the state %s, which overrides the tuning", color = colors.green },
  ability = { says = "the active ability %s, which overrides the tuning", color = colors.green },
}

---@class gait.TunerHooks
---@field tell fun(done: any, message: string?) of how something has gone
---@field type_in fun(text: string) opens the console with a line begun

---@class gait.Tuner
---@field private hooks gait.TunerHooks
---@field private kind string of the chosen script
---@field private name? string of the chosen ability
---@field private ranges gait.Ranges
local Tuner = {}
Tuner.__index = Tuner

---@param hooks gait.TunerHooks
---@return gait.Tuner
function Tuner.new(hooks)
  return setmetatable({ hooks = hooks, kind = "motor", ranges = Ranges.new() }, Tuner)
end

---@param instance gait.Instance an ability
function Tuner:choose(instance)
  self.kind, self.name = "ability", instance.name
end

--- The chosen script's `self`, and how the console names it.
---@private
function Tuner:chosen(character)
  local kind = self.kind
  if kind == "ability" then
    return character:ability(self.name), ("hero:ability %s"):format(data.to_source(self.name))
  end
  if kind == "view" then return character.camera and character.camera.view, "camera.view" end
  if kind == "scene" then return character.world.scene, "world.scene" end
  return character[kind], "hero." .. kind
end

local function describe(value)
  if type(value) == "table" then
    local listed, text = pcall(table.concat, value, ", ")
    return listed and text ~= "" and text or next(value) and "{…}" or "none"
  end
  if core.type(value) ~= "vec" then return Ui.show(value) end
  return ("%s %s %s"):format(Ui.show(value.x), Ui.show(value.y), Ui.show(value.z))
end

--- What tells its row from those of the same parameter in other states.
local function title_of(parameter)
  return parameter.state and ("%s in %s"):format(parameter.name, parameter.state) or parameter.name
end

local function hint_for(parameter)
  local declaration, layer = parameter.declaration, LAYERS[parameter.layer]
  local is_listed = parameter.state and parameter.layer == "character"
  return ("%s%s\nIt comes from %s.\nThe default is %s. Click the value to type one."):format(
    title_of(parameter),
    declaration.help and ": " .. declaration.help or "",
    is_listed and "the state, and applies while that is on" or layer.says:format(parameter.source),
    describe(declaration.default)
  )
end

---@private
function Tuner:draw_slider(ui, track, parameter, set)
  local low, high =
    self.ranges:of(("%s %s %s"):format(self.kind, self.name, title_of(parameter)), parameter)
  if high <= low then return end
  local is_integer = parameter.declaration.type == "integer"
  track.id = "slider " .. title_of(parameter)
  function track.left(fraction) set(Ranges.value_at(fraction, low, high, is_integer)) end
  track.drag = track.left
  local hovered, window = ui:region(track), ui.window
  local fraction = math.max(0, math.min(1, (parameter.value - low) / (high - low)))
  local color = parameter.layer == "default" and colors.dim or LAYERS[parameter.layer].color
  local y, thick, knob =
    track.y + track.height / 2, ui.line / 5, ui.line * (hovered and 0.75 or 0.6)
  window:line(track.x, y, track.x + track.width, y, colors.hover, thick)
  window:line(track.x, y, track.x + track.width * fraction, y, color, thick)
  window:rectangle(
    track.x + track.width * fraction - knob / 2,
    y - knob / 2,
    knob,
    knob,
    color,
    knob
  )
end

--- What a click turns a switch or a choice into; nil for any other parameter.
local function next_value(parameter)
  local declaration = parameter.declaration
  if declaration.type == "boolean" then return not parameter.value end
  if declaration.type ~= "choice" then return nil end
  local choices = declaration.choices
  return choices[(data.index_of(choices, parameter.value) or 0) % #choices + 1]
end

---@private
function Tuner:draw_parameter(ui, row, parameter, script)
  local name, layer, state = title_of(parameter), LAYERS[parameter.layer], parameter.state
  local function set(value)
    if not state then return self.hooks.tell(pcall(tuning.set, script.self, name, value)) end
    self.hooks.tell(pcall(tuning.set_in_state, state, script.self, parameter.name, value))
  end
  local whole = data.merge({ id = "parameter " .. name, hint = hint_for(parameter) }, row)
  whole.right = function() set(nil) end
  if ui:region(whole) then ui:fill(whole, colors.well) end
  ui:column(row, state and 2.5 or 0.5)
  ui:column(row, -0.5)
  local top, is_number = ui:row(row), type(parameter.value) == "number"
  local text = describe(parameter.value)
  if is_number and parameter.declaration.unit then
    text = text .. " " .. parameter.declaration.unit:gsub("^1/", "/")
  end
  local value = ui:column(top, -math.min(20, math.max(3, text_layout.count(text))))
  value.id = "value " .. name
  function value.left()
    if next_value(parameter) ~= nil then return set(next_value(parameter)) end
    local call = state and ("tune_state(%s, "):format(data.to_source(state)) or "tune("
    self.hooks.type_in(("%s%s, %s, "):format(call, script.named, data.to_source(parameter.name)))
  end
  if ui:region(value) then ui:fill(value, colors.hover) end
  ui:text(value, text, parameter.layer == "default" and colors.text or layer.color, 1)
  ui:text(
    ui:column(top, math.min(#name + 1, top.width / ui.letter)),
    name,
    parameter.own and colors.text or colors.dim
  )
  ui:column(top, -1)
  local is_plain = state and parameter.layer == "character"
  ui:text(top, is_plain and "" or layer.tag or parameter.source or "", layer.color)
  if is_number then self:draw_slider(ui, row, parameter, set) end
end

--- The motor has no file, but its speed is what is wanted first.
local MOTOR_TEXT = "speed ="

--- Where each name is first given a value in a script's `params`, and the end of its text.
local function places_in(script)
  local text = script.path and script.world.catalog.modules.texts[script.path] or MOTOR_TEXT
  local start, places = text:find "%f[%w_]params%s*=" or 1, {}
  for place, name in text:gmatch("()([%a_][%w_]*)%s*=", start) do
    places[name] = places[name] or place
  end
  return places, #text
end

--- Its own parameters come before the settings that every script of its kind has, and numbers before
--- the rest. Then they are as its file has them, or else by name. Under each are its values in states.
local function listed(chosen)
  local list, ranks = {}, {}
  local script = assert(instances.of(chosen)).script
  local places, last_place = places_in(script)
  for index, parameter in ipairs(tuning.parameters(chosen)) do
    local kind = parameter.declaration.type
    if not (parameter.declaration.fixed or kind:find "^raw" or kind == "function") then
      local group = (parameter.own and 0 or 2) + (type(parameter.value) == "number" and 0 or 1)
      local place = parameter.own and places[parameter.name] or last_place + index
      local phase = phases.index_of(script.definition.phases, parameter.declaration.phase) or 0
      list[#list + 1], ranks[parameter.name] = parameter, group << 48 | phase << 32 | place
    end
  end
  local turns = {}
  for index, parameter in ipairs(tuning.state_parameters(chosen)) do
    list[#list + 1], turns[parameter] = ranks[parameter.name] and parameter, index
  end
  table.sort(list, function(a, b)
    if a.name ~= b.name then return ranks[a.name] < ranks[b.name] end
    return (turns[a] or 0) < (turns[b] or 0)
  end)
  return list
end

---@private
function Tuner:draw_tabs(ui, room)
  local row = ui:row(room, 1.3)
  for _, kind in ipairs { "motor", "movement", "view", "scene" } do
    ui:button(row, {
      label = kind,
      lit = kind == self.kind and colors.blue,
      act = function() self.kind = kind end,
    })
  end
end

--- Takes its room off the bottom of `room`.
---@private
function Tuner:draw_keep_button(ui, room, world)
  room.height = room.height - math.floor(1.7 * ui.line)
  local below =
    { x = room.x, y = room.y + room.height + 0.4 * ui.line, width = room.width, height = 0 }
  ui:button(ui:row(below, 1.3), {
    id = "keep",
    label = "Keep the tuning",
    lit = colors.amber,
    hint = ("Writes %s. A mod that sets the same parameter then wins again."):format(tuning.FILE),
    act = function()
      local path, message = tuning.save(world)
      self.hooks.tell(path, message or ("Kept in " .. path))
    end,
  })
end

---@param ui gait.ui.Ui
---@param box gait.ui.Box
---@param character gait.Character
function Tuner:draw(ui, box, character)
  local room, chosen, named = ui:panel(box), self:chosen(character)
  self:draw_tabs(ui, room)
  if tuning.unsaved(character.world) then self:draw_keep_button(ui, room, character.world) end
  local instance, list = instances.of(chosen), chosen and listed(chosen) or {}
  ui:heading(room, instance and instance.name or self.kind)
  if not list[1] then return ui:text(ui:row(room), "Nothing to tune here.", colors.faint) end
  local script = { self = chosen, named = named }
  ui:list(room, {
    id = named,
    count = #list,
    lines = 1.9,
    draw = function(index, row) self:draw_parameter(ui, row, list[index], script) end,
  })
end

return Tuner
