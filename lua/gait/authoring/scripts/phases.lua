-- An ability's phases: checking them, and turning them into what the core takes. A phase's callbacks
-- and numbers become the ability's own, named as "reel.update" and "reel.duration", so that whatever
-- can wrap a callback or set a parameter reaches them too.
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local kinds = require "gait.authoring.scripts.kinds"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"

local phases = {}

---@class gait.Phase
---@field name string
---@field origin? gait.Origin
---@field duration? number|string seconds, or the name of a parameter
---@field wait_for? string
---@field next? string|false
---@field play? { clip: string, options: table }|false
---@field motor table<string, any>
---@field animator? table<string, number|boolean>
---@field settings table<string, any>
---@field callbacks table<string, function>
---@field before? string where a mod adds it
---@field after? string

local MAX_PHASES, MAX_NAME = 64, 64
local FUNCTION, RAW = { type = "function" }, { type = "raw" }

phases.CALLBACKS = { on_start = FUNCTION, update = FUNCTION, on_stop = FUNCTION }

--- The settings of an ability that a phase may override.
local SETTINGS = data.set {
  "allow_positional_input",
  "allow_rotational_input",
  "blocks",
  "face_look",
  "index",
  "sets_state",
}

local KEYS = data.merge({
  RAW,
  duration = RAW,
  play = RAW,
  wait_for = { type = "string" },
  next = { type = "string", optional = true },
  motor = { type = "table" },
  animator = { type = "table" },
}, phases.CALLBACKS)
for name in next, SETTINGS do
  KEYS[name] = kinds.ability.settings[name]
end
local MOD_KEYS = data.merge({ before = { type = "string" }, after = { type = "string" } }, KEYS)

local DURATION = { type = "number", min = 0, max = math.huge, unit = "s" }

local function line_at(text, place) return select(2, text:sub(1, place):gsub("\n", "")) + 1 end

--- Where a phase's table opens, from a line on. Its name may well be quoted before that, by a phase
--- that goes to it.
local function origin_of(name, origin, list_line)
  local text = origin and files.read_source(origin.file)
  if not (origin and text) then return origin end
  for place in string.gmatch(text, "(){%s*[\"']" .. name .. "[\"']") do
    local line = line_at(text, place)
    if line >= list_line then return { file = origin.file, line = line } end
  end
  return { file = origin.file, line = list_line }
end

local function read_play(given, where, origin)
  if not given then return given end
  local options = type(given) == "table" and data.merge({}, given) or { given }
  local clip = options[1]
  options[1] = nil
  if type(clip) ~= "string" then
    local format = [['play' in %s must be "clip", { "clip", option = value } or false, not %s]]
    problem.raise(origin, "play", format, where, core.show(given))
  end
  return { clip = clip, options = schema.check_table(core.play_options, options, "play", origin) }
end

local function read_duration(given, where, origin)
  if given == nil or type(given) == "string" then return given end
  return schema.check(DURATION, given, "duration", origin, where)
end

local function read_phase(given, keys, list_origin, from_line)
  local name = type(given) == "table" and given[1]
  if type(name) ~= "string" or not name:find "^[%w_]+$" or #name > MAX_NAME then
    local format = 'each of phases is { "name", ... }, with a name of letters, digits and _, not %s'
    problem.raise(list_origin, name or "phases", format, core.show(name or given))
  end
  local origin, where = origin_of(name, list_origin, from_line), ("the phase '%s'"):format(name)
  local checked = schema.check_table(keys, given, where, origin)
  local phase = { name = name, origin = origin, settings = {}, callbacks = {} }
  for key, value in next, checked do
    local group = SETTINGS[key] and phase.settings
      or phases.CALLBACKS[key] and phase.callbacks
      or phase
    if key ~= 1 then group[key] = value end
  end
  phase.duration = read_duration(checked.duration, where, origin)
  phase.play = read_play(checked.play, where, origin)
  phase.motor = schema.check_table(kinds.motor.settings, checked.motor, "motor", origin)
  return phase
end

--- Nil if there is none.
---@param list gait.Phase[]
---@param name any
---@return integer?
function phases.index_of(list, name)
  for index, phase in ipairs(list) do
    if phase.name == name then return index end
  end
end

--- The same, but it raises.
---@param list gait.Phase[]
---@param name any
---@param origin gait.Origin?
---@return integer
function phases.find(list, name, origin)
  local index, known = phases.index_of(list, name), {}
  for _, phase in ipairs(list) do
    known[phase.name] = true
  end
  if not index then problem.unknown(origin, "phase", name, known) end
  return index --[[@as integer]]
end

--- Checks each phase by itself.
---@param given table
---@param origin gait.Origin?
---@param of_mod? boolean they may say where they go
---@return gait.Phase[]
function phases.read(given, origin, of_mod)
  if not data.is_list(given) or #given > MAX_PHASES then
    problem.raise(origin, "phases", "'phases' must be a list of at most %d, in order", MAX_PHASES)
  end
  local list, line = {}, origin and problem.line_of(origin, "phases")
  for index, item in ipairs(given) do
    -- Of two with one name, the second is to be found.
    local twin = list[type(item) == "table" and phases.index_of(list, item[1])]
    local from_line = twin and twin.origin and twin.origin.line + 1 or line
    local phase = read_phase(item, of_mod and MOD_KEYS or KEYS, origin, from_line)
    if twin then problem.raise(phase.origin, nil, "two phases are named '%s'", phase.name) end
    list[index] = phase
  end
  return list
end

local function declare(definition, phase, key, declaration, value, help)
  local name = phase.name .. "." .. key
  definition.params[name] = data.merge(
    {},
    declaration,
    { default = value, help = help, phase = phase.name }
  )
  definition.declarations[name] = definition.params[name]
end

--- Gives a definition a phase's callbacks and parameters, in place of any that it has for that name.
---@param definition gait.Definition whose tables are changed
---@param phase gait.Phase
function phases.install(definition, phase)
  for name, declaration in next, definition.params do
    if declaration.phase == phase.name then
      definition.params[name], definition.declarations[name] = nil, nil
    end
  end
  for name in next, phases.CALLBACKS do
    definition.callbacks[phase.name .. "." .. name] = phase.callbacks[name]
  end
  if type(phase.duration) == "number" then
    declare(definition, phase, "duration", DURATION, phase.duration, "How long the phase lasts.")
  end
  for key, value in next, phase.motor do
    local declaration = kinds.motor.settings[key]
    declare(definition, phase, "motor." .. key, declaration, value, declaration.help)
  end
end

--- The index of the phase that follows one, or nil if the ability stops.
local function index_after(list, index)
  local phase = list[index]
  if phase.next == nil then return list[index + 1] and index + 1 end
  return phase.next and phases.find(list, phase.next, phase.origin) or nil
end

local function check_duration(definition, phase)
  local name, numbers = phase.duration, {}
  if type(name) ~= "string" then return end
  for key, declaration in next, definition.params do
    numbers[key] = (declaration.type == "number" or declaration.type == "integer") or nil
  end
  if numbers[name] then return end
  local format = "the duration of the phase '%s' must be a number, or name a parameter that is one; "
    .. "'%s' is neither%s"
  problem.raise(phase.origin, "duration", format, phase.name, name, core.suggest(name, numbers))
end

--- A callback might lead out of a cycle, and then only play can tell.
local function check_cycle(list, first)
  local index, names = first, {}
  while index and #names < #list do
    local phase = list[index]
    if phase.duration ~= 0 or phase.callbacks.on_start or phase.callbacks.on_stop then return end
    names[#names + 1], index = phase.name, index_after(list, index)
    if index == first then
      local format = "a cycle of phases takes no time: %s, and then %s again; give one a duration"
      problem.raise(phase.origin, "next", format, table.concat(names, ", "), names[1])
    end
  end
end

--- Checks the names by which a definition's phases refer to each other, and to its parameters.
---@param definition gait.Definition
function phases.check(definition)
  local list = definition.phases
  for index, phase in ipairs(list) do
    if index > MAX_PHASES then
      problem.raise(phase.origin, nil, "an ability may have at most %d phases", MAX_PHASES)
    end
    index_after(list, index)
    check_duration(definition, phase)
    check_cycle(list, index)
  end
end

--- As src/world/definitions/script.c reads them.
---@param list gait.Phase[]
---@return table[]
function phases.for_core(list)
  local plain = {}
  for index, phase in ipairs(list) do
    local duration, motor = phase.duration, {}
    for key in next, phase.motor do
      motor[key] = phase.name .. ".motor." .. key
    end
    plain[index] = {
      name = phase.name,
      next = index_after(list, index),
      duration = type(duration) == "number" and phase.name .. ".duration" or duration,
      wait_for = phase.wait_for,
      settings = phase.settings,
      animator = phase.animator,
      motor = motor,
      play = phase.play,
    }
  end
  return plain
end

--- Where a phase is declared; or for a name that is no phase's, where a script or a mod quotes it.
---@param definition gait.Definition
---@param name string
---@return gait.Origin?
function phases.place_of(definition, name)
  local index, origins = phases.index_of(definition.phases, name), { definition.origin }
  if index then return definition.phases[index].origin end
  for _, wrap in ipairs(definition.wraps or data.EMPTY) do
    origins[#origins + 1] = wrap.origin
  end
  local quoted = "[\"']" .. name:gsub("%p", "%%%0") .. "[\"']"
  for _, origin in ipairs(origins) do
    local line, found = problem.line_of(origin, name)
    if found then return { file = origin.file, line = line } end
    -- It may be in a function that is outside the definition.
    local text = files.read_source(origin.file) or ""
    local place = string.find(text, quoted)
    if place then return { file = origin.file, line = line_at(text, place) } end
  end
  return definition.origin
end

return phases
