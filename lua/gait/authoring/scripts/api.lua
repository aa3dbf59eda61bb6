-- The part of `gait` that scripts have too.
local core = require "gait.core"
local data = require "gait.base.data"
local definition = require "gait.authoring.scripts.definition"
local instances = require "gait.authoring.scripts.instance"

return {
  version = core.version,

  ability = definition.constructor "ability",
  animator = definition.constructor "animator",
  character = definition.constructor "character",
  input_map = definition.constructor "input_map",
  mod = definition.constructor "mod",
  movement = definition.constructor "movement",
  scene = definition.constructor "scene",
  view = definition.constructor "view",

  vec = core.vec,
  quat = core.quat,
  spline = core.spline,
  type = core.type,
  pure = definition.pure,
  peek = instances.peek,
  smooth = core.smooth,
  input_strength = core.input_strength,
  yaw = data.read_only(core.yaw, "gait.yaw"),
  math = data.read_only(core.exact, "gait.math"),

  after = core.after,
  every = core.every,
  cancel = core.cancel,
}
