-- All that the core asks of the library. Each function gets the world's record first.
local archetypes = require "gait.authoring.character.archetypes"
local assets = require "gait.authoring.models.assets"
local data = require "gait.base.data"
local declared_state = require "gait.authoring.scripts.declared_state"
local events = require "gait.world.events"
local faults = require "gait.authoring.scripts.faults"
local instances = require "gait.authoring.scripts.instance"
local links = require "gait.world.links"
local memory_attribution = require "gait.authoring.scripts.memory_attribution"
local problem = require "gait.base.problem"
local requests = require "gait.world.requests"
local runaways = require "gait.authoring.scripts.runaways"
local shared = require "gait.authoring.character.shared"

local library = {
  build_archetype = archetypes.build,
  load_mode = archetypes.load_mode,
  observe = events.deliver,
  cut_off_events = events.report_cut,
  report = faults.report,
  phase_fault = faults.refuse_phase,
  guard_shared = shared.guard,
  shared_values = shared.values,
  show_shared = shared.show,
  refuse_state = faults.refuse_state,
  make_changes = memory_attribution.stop_all,
  load_mesh = assets.load_again,
}

local DEFAULT_PERSPECTIVES = {
  first = { view = "first_person", movement = "combat" },
  third = { view = "adventure", movement = "adventure" },
}

--- The view and the movement type of a perspective that a camera has not been in before.
function library.default_perspective(_, name) return DEFAULT_PERSPECTIVES[name] end

--- The key and the checked values of the view that a camera zone names.
function library.view_entry(world, given) return (world.catalog:entry("view", given)) end

function library.link_moves(world, ...) return links.moves(world, library, ...) end
function library.prove_link(world, ...) return links.prove(world, library, ...) end

function library.migrate(world, bytes) return require "gait.world.format_1"(world, bytes) end

function library.freeze(_, value, name) return data.freeze(value, name) end

function library.adopt(_, state, old, new) declared_state.migrate(state, old, new) end

function library.fault(world, self, message, ran_away, sender)
  if ran_away then runaways.roll_back(world) end
  local instance = instances.of(self) --[[@as gait.Instance]]
  faults.suspend(instance, message, ran_away, sender and sender.file and sender)
end

--- A change has been asked for too late in a chain to be made.
function library.note_last_change(world) world.last_change = world.last_change or problem.here() end

function library.cut_off_changes(world)
  local origin = world.last_change
  local place = origin and ("%s:%d: "):format(origin.file, origin.line) or ""
  world.last_change = nil
  faults.note(world, place .. "an endless chain of changes to lists was cut off")
end

return data.merge(library, requests)
