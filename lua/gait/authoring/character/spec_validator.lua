-- A spec as far as the library relies on it, since one may come from any snapshot. Parameters are
-- checked as they are laid.
local kinds = require "gait.authoring.scripts.kinds"
local validator = require "gait.base.validator"

local INTEGER, NUMBER, STRING = validator.INTEGER, validator.NUMBER, validator.STRING
local TABLE, VEC = validator.TABLE, validator.VEC
local list, maybe, record = validator.list, validator.maybe, validator.record

local ENTRY = record { key = STRING, settings = TABLE }
local RENAMES = list(record { from = STRING, to = STRING })
local CORRECTIONS = list(record { joint = STRING, name = maybe(STRING) })

local RIG = record {
  shipped = maybe(STRING),
  path = maybe(STRING),
  clips = list(record { path = STRING, renames = maybe(RENAMES), humanoid = maybe(CORRECTIONS) }),
  humanoid = maybe(CORRECTIONS),
  hide = maybe(list(STRING)),
  height = maybe(NUMBER),
  props = list(record { path = STRING, joint = STRING }),
}

return record {
  base = maybe(STRING),
  motor = maybe(TABLE),
  movement = maybe(ENTRY),
  view = maybe(ENTRY),
  input_map = maybe(
    record { key = STRING, settings = validator.options(kinds.input_map.settings) }
  ),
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
    abilities = maybe(validator.map(STRING, TABLE)),
  })),
  capsules = maybe(list(record { from = VEC, to = VEC, radius = NUMBER })),
  rig = maybe(
    validator.such_that(RIG, "name a file", function(rig) return rig.shipped or rig.path end)
  ),
  animator = maybe(ENTRY),
  items = maybe(list(record { name = STRING, slot = INTEGER })),
  shared = maybe(validator.map(STRING, record { type = STRING })),
  color = maybe(VEC),
}
