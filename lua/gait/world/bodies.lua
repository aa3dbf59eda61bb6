-- Reading what an author gives for a box, a sphere or a mesh.
local assets = require "gait.authoring.models.assets"
local core = require "gait.core"
local data = require "gait.base.data"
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
  "scale",
  "setup_key",
  "surface_position",
  "surface_rotation",
} do
  COMMON[key] = nil
end

local KEYS = {
  box = data.merge({ size = DECLARED.size }, COMMON),
  sphere = data.merge({ radius = DECLARED.radius }, COMMON),
  mesh = data.merge({
    file = { type = "string" },
    vertices = RAW_TABLE,
    triangles = RAW_TABLE,
    scale = DECLARED.scale,
  }, COMMON),
}

--- Gives its hash, and leaves only plain data in `options`.
local function take_mesh(world, options, nodes)
  local file, vertices, triangles = options.file, options.vertices, options.triangles
  local scale = options.scale or 1
  options.file, options.vertices, options.triangles = nil, nil, nil
  if file and not (vertices or triangles) then
    return assets.mesh(world, assets.locate(world, file), scale, nodes)
  elseif vertices and triangles and not file then
    return assets.mesh_of_lists(world, vertices, triangles, scale)
  end
  problem.fail "a mesh needs either a file, or vertices and triangles"
end

---@param world gait.WorldRecord
---@param shape "box"|"sphere"|"mesh"
---@param given table?
---@param nodes? integer[] the only nodes of a mesh's file to take
---@param external? boolean it is a C program's own, and in no snapshot
---@return gait.Body
function bodies.add(world, shape, given, nodes, external)
  local options = schema.check_table(KEYS[shape], given, shape)
  if options.center and options.position then
    problem.raise(nil, "position", "give a %s its center or its position, not both", shape)
  end
  options.position = options.position or options.center
  if options.velocity or options.angular_velocity then options.moving = options.moving ~= false end
  if shape == "mesh" then options.mesh = take_mesh(world, options, nodes) end
  if world.building then
    local digest = core.hash_bytes(core.encode(world.handle, options))
    local key, earlier = setup.claim(world, ("%s %x"):format(shape, digest))
    if earlier then return earlier end
    options.setup_key = key
  end
  local mesh = options.mesh
  options.center, options.mesh = nil, nil
  local body =
    problem.unless_refused(nil, nil, core.add_body(world.handle, shape, options, mesh, external))
  setup.keep(world, body, options.setup_key)
  runaways.note_made(world, body)
  return body
end

core.members.body.model =
  { function(body) return assets.model_of_mesh(core.record(body.world), core.mesh_of(body)) end }

return bodies
