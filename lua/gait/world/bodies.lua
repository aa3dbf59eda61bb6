-- Reading what an author gives for a body.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
local events = require "gait.world.events"
local listed_meshes = require "gait.authoring.models.listed_meshes"
local problem = require "gait.base.problem"
local runaways = require "gait.authoring.scripts.runaways"
local schema = require "gait.base.schema"
local setup = require "gait.world.setup"

local bodies = {}

local DECLARED, RAW_TABLE = core.body_keys, { type = "raw_table" }

local COMMON = data.merge({ center = DECLARED.position }, DECLARED)
for _, key in ipairs {
  "size",
  "radius",
  "height",
  "scale",
  "setup_key",
  "model_part",
  "beam",
  "surface_position",
  "surface_rotation",
} do
  COMMON[key] = nil
end

local FILE, ROUND = { type = "string" }, { radius = DECLARED.radius, height = DECLARED.height }

--- The keys that go into the making of a mesh, and are none of the body's.
local MESH_KEYS = {
  mesh = { file = FILE, vertices = RAW_TABLE, triangles = RAW_TABLE },
  hull = { file = FILE, points = RAW_TABLE },
  heightfield = {
    file = FILE,
    heights = RAW_TABLE,
    columns = { type = "integer", min = 2, max = math.huge },
    spacing = { type = "number", min = 1e-3, max = 1e6 },
    height_scale = { type = "number", min = -1e6, max = 1e6 },
  },
}

--- The keys that are needed instead of a file.
local LISTS =
  { mesh = { "vertices", "triangles" }, hull = { "points" }, heightfield = { "heights" } }

local KEYS = {
  box = data.merge({ size = DECLARED.size }, COMMON),
  sphere = data.merge({ radius = DECLARED.radius }, COMMON),
  capsule = data.merge({}, ROUND, COMMON),
  cylinder = data.merge({}, ROUND, COMMON),
  mesh = data.merge({ scale = DECLARED.scale }, MESH_KEYS.mesh, COMMON),
  hull = data.merge({ scale = DECLARED.scale }, MESH_KEYS.hull, COMMON),
  heightfield = data.merge({}, MESH_KEYS.heightfield, COMMON),
}

--- Returns its hash.
local function make_mesh(world, shape, options)
  local lists, count = LISTS[shape], 0
  for _, key in ipairs(lists) do
    count = count + (options[key] and 1 or 0)
  end
  if count ~= (options.file and 0 or #lists) then
    problem.fail("a %s needs either a file, or %s", shape, table.concat(lists, " and "))
  end
  if not options.file then return listed_meshes.add[shape](world, options) end
  if options.columns then
    problem.raise(nil, "columns", "'columns' goes with heights; a file has its own width")
  end
  return assets.mesh(world, assets.locate(world, options.file), assets.recipe(shape, options))
end

---@param world gait.WorldRecord
---@param shape gait.Shape
---@param given table?
---@param mesh? integer the hash of one to use, instead of a file or lists
---@param external? boolean it is a C program's own, and in no snapshot
---@param part? gait.ModelPart what it is drawn as
---@return gait.Body
function bodies.add(world, shape, given, mesh, external, part)
  local options = schema.check_table(KEYS[shape], given, shape)
  options.model_part = part
  if options.center and shape == "heightfield" then
    problem.raise(nil, "center", "a heightfield has no center; its 'position' is its first corner")
  end
  if options.center and options.position then
    problem.raise(nil, "position", "give a %s its center or its position, not both", shape)
  end
  if options.view then
    if not options.trigger then problem.raise(nil, "view", "only a trigger has a 'view'") end
    world.catalog:entry("view", options.view)
  end
  options.position = options.position or options.center
  if options.velocity or options.angular_velocity then options.moving = options.moving ~= false end
  if MESH_KEYS[shape] then
    mesh = mesh or make_mesh(world, shape, options)
    for key in next, MESH_KEYS[shape] do
      options[key] = nil
    end
    options.mesh = mesh
  end
  if world.building then
    local content_hash = core.hash_bytes(core.encode(world.handle, options))
    local key, earlier = setup.claim(world, ("%s %x"):format(shape, content_hash))
    if earlier then
      setup.note_placed(world, earlier, options.position, options.rotation)
      return earlier
    end
    options.setup_key = key
  end
  options.center, options.mesh = nil, nil
  local body =
    problem.unless_refused(nil, nil, core.add_body(world.handle, shape, options, mesh, external))
  setup.keep(world, body, options.setup_key)
  runaways.note_made(world, body)
  return body
end

core.members.body.on = core.keeping_caller(function(body, event, call)
  core.record(body, "body")
  if not body.mass or body.hosted then
    problem.fail "only a prop has events, and this body is none"
  end
  return events.observe(core.record(body.world), body, event, call)
end)

local function model_of(body)
  local world, part = core.record(body.world), core.model_part(body)
  if part then return assets.model_of_part(world, part) end
  return assets.model_of_mesh(world, core.mesh_of(body))
end

core.members.body.model = { model_of }

return bodies
