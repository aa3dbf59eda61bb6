-- The scripts' part of a snapshot, as far as the library relies on it. Scripts' own state may be any
-- plain data, and parameters are checked as they are laid.
local bindings = require "gait.input.bindings"
local core = require "gait.core"
local data = require "gait.data"
local form = require "gait.form"
local kinds = require "gait.scripting.kinds"

local BOOLEAN, INTEGER, NUMBER = form.BOOLEAN, form.INTEGER, form.NUMBER
local STRING, TABLE, VEC = form.STRING, form.TABLE, form.VEC
local list, maybe, record, such_that = form.list, form.maybe, form.record, form.such_that

local function by_name(items) return form.map(STRING, items) end

local INSTANCE = maybe(record {
  state = maybe(TABLE),
  unset = maybe(TABLE),
  assigned = maybe(TABLE),
  overrides = maybe(by_name(TABLE)),
  timers = maybe(by_name(record { due = NUMBER, period = maybe(NUMBER) })),
})

local SELECTOR = such_that(
  record { current = maybe(STRING), instances = by_name(INSTANCE) },
  "hold the script that is in use",
  function(saved) return not saved.current or saved.instances[saved.current] ~= nil end
)

local ENTRY = record { key = STRING, settings = TABLE }
local FILES = list(record { path = STRING })

local SPEC = record {
  base = maybe(STRING),
  motor = maybe(TABLE),
  movement = maybe(ENTRY),
  input_map = maybe(record { key = STRING, settings = form.options(kinds.input_map.settings) }),
  abilities = maybe(list(ENTRY)),
  add_abilities = maybe(
    list(record { entry = ENTRY, before = maybe(STRING), after = maybe(STRING) })
  ),
  remove_abilities = maybe(list(STRING)),
  states = maybe(list(record {
    name = STRING,
    blocks = maybe(list(STRING)),
    motor = maybe(TABLE),
    movement = maybe(TABLE),
    view = maybe(TABLE),
    abilities = maybe(by_name(TABLE)),
  })),
  capsules = maybe(list(record { from = VEC, to = VEC, radius = NUMBER })),
  rig = maybe(
    such_that(
      record { shipped = maybe(STRING), path = maybe(STRING), clips = FILES, props = FILES },
      "name a file",
      function(rig) return rig.shipped or rig.path end
    )
  ),
  animator = maybe(ENTRY),
  items = maybe(list(record { name = STRING, slot = INTEGER })),
  color = maybe(VEC),
}

local FRAMING = maybe(record { pivot = VEC, arm = VEC, angles = VEC })
local PAIR = maybe(record { view = STRING, movement = maybe(STRING) })
local TARGET_TYPES = data.set { "character", "body", "vec" }

local function TARGET(target)
  if not TARGET_TYPES[core.type(target)] then return " must be a character, a body or a point" end
end

local CAMERA = record {
  entry = ENTRY,
  view = such_that(SELECTOR, "have a view in use", function(saved) return saved.current end),
  state = maybe(record {
    field_of_view = maybe(NUMBER),
    near = maybe(NUMBER),
    lens = maybe(NUMBER),
    blend = maybe(
      such_that(
        record { elapsed = NUMBER, from = FRAMING, gap = FRAMING },
        "start from somewhere",
        function(blend) return blend.from or blend.gap end
      )
    ),
    pulses = maybe(list(record { degrees = NUMBER, seconds = NUMBER, elapsed = NUMBER })),
    target = maybe(TARGET),
    first = PAIR,
    third = PAIR,
  }),
}

--- An id, a birth, and what is encoded on its own.
local function rows(bytes) return list(record { INTEGER, INTEGER, bytes, maybe(STRING) }) end

---@type table<string, gait.Form>
return {
  world = record {
    characters = rows(STRING),
    bodies = rows(maybe(STRING)),
    scene = maybe(STRING),
    controls = by_name(NUMBER),
    parameters = maybe(by_name(BOOLEAN)),
    files = maybe(form.map(INTEGER, STRING)),
  },
  scene = INSTANCE,
  body = record {
    name = maybe(STRING),
    mesh = maybe(INTEGER),
    scale = maybe(NUMBER),
    color = maybe(VEC),
    visible = maybe(BOOLEAN),
    state = maybe(STRING),
    surface = maybe(TABLE),
    surface_position = maybe(VEC),
    surface_rotation = maybe(form.QUAT),
  },
  character = record {
    name = maybe(STRING),
    setup_key = maybe(STRING),
    spec = SPEC,
    shared = maybe(TABLE),
    equipped = maybe(form.map(INTEGER, STRING)),
    states_on = maybe(by_name(BOOLEAN)),
    animator_held = maybe(by_name(BOOLEAN)),
    motor = INSTANCE,
    abilities = maybe(by_name(INSTANCE)),
    movement = maybe(SELECTOR),
    camera = maybe(CAMERA),
    player = maybe(record { number = INTEGER, rebound = by_name(list(bindings.FORM)) }),
  },
}
