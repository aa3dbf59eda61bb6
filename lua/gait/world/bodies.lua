-- Boxes, spheres and meshes.
local assets = require "gait.world.assets"
local core = require "gait.core"
local data = require "gait.data"
local pending = require "gait.world.pending"
local problem = require "gait.problem"
local schema = require "gait.schema"
local setup = require "gait.world.setup"
local states = require "gait.character.states"

local bodies = {}

---@class gait.BodyRecord: gait.Member
---@field traits table what the simulation does not hold of it; saved in snapshots
---@field encoded? string|false its traits as last saved, for as long as they cannot have changed

local VEC = { type = "vec" }

--- Those that can be read and set later, with what they are when not given.
local TRAITS = {
  color = { type = "color" },
  visible = { type = "boolean", default = true },
  state = { type = "string", optional = true },
  surface = { type = "table" },
}

local COMMON = data.merge({
  name = { type = "string" },
  center = VEC,
  position = VEC,
  rotation = { type = "quat" },
  layer = { type = "string" },
  moving = { type = "boolean" },
  crushes = { type = "boolean" },
  trigger = { type = "boolean" },
  solid = { type = "boolean" },
  velocity = VEC,
  angular_velocity = VEC,
  friction = { type = "number", min = 0, max = 100 },
  conveyor = VEC,
}, TRAITS)

local KEYS = {
  box = data.merge({ size = VEC }, COMMON),
  sphere = data.merge({ radius = { type = "number", min = 1e-4, max = 1e6 } }, COMMON),
  mesh = data.merge({
    file = { type = "string" },
    vertices = { type = "raw_table" },
    triangles = { type = "raw_table" },
    scale = { type = "number", min = 1e-6, max = 1e6 },
  }, COMMON),
}

--- Each gives what `core.add_body` takes as the size, and leaves only plain data in `options`.
---@type table<string, fun(world: gait.WorldRecord, options: table, nodes: integer[]?): any>
local measure = {}

function measure.box(_, options)
  local size = options.size or core.vec(1, 1, 1)
  if math.min(size:unpack()) <= 0 then
    problem.raise(nil, "size", "'size' in box must be above 0 along each axis, not %s", size)
  end
  return size
end

function measure.sphere(_, options) return options.radius or 0.5 end

function measure.mesh(world, options, nodes)
  local file, vertices, triangles = options.file, options.vertices, options.triangles
  local scale = options.scale or 1
  if file and not (vertices or triangles) then
    options.mesh, options.file = assets.mesh(world, assets.locate(world, file), scale, nodes), nil
  elseif vertices and triangles and not file then
    options.mesh = core.add_mesh(world.handle, vertices, triangles, scale)
  else
    problem.fail "a mesh needs either a file, or vertices and triangles"
  end
  options.vertices, options.triangles = nil, nil
  return options.mesh
end

local function traits_of(options)
  local traits = { name = options.name, mesh = options.mesh, scale = options.scale }
  for key in next, TRAITS do
    traits[key] = options[key]
  end
  return traits
end

--- A `surface` gives places in the world as it was when the surface was set.
local function note_surface_pose(record)
  local body, traits = record.handle, record.traits
  local carries = traits.surface and body.moving
  traits.surface_position = carries and body.position or nil
  traits.surface_rotation = carries and body.rotation or nil
end

local function add_checked(world, shape, size, options)
  local description = ("%s %x"):format(shape, core.digest(core.encode(world.handle, options)))
  local key, earlier = setup.claim(world, description)
  if earlier then return earlier.handle end

  local id = core.add_body(world.handle, shape, size, options)
  local birth = core.digest(string.format("%s %d %d", description, id, world.handle.tick))
  local record = world.bodies:new_record(id, birth)
  record.name, record.traits = options.name, traits_of(options)
  world.bodies:add(record)
  note_surface_pose(record)
  setup.keep(record, key)
  pending.remove_if_stopped(record, bodies.remove)
  return record.handle
end

---@param world gait.WorldRecord
---@param shape "box"|"sphere"|"mesh"
---@param given table?
---@param nodes? integer[] the only nodes of a mesh's file to take
---@return gait.Body
function bodies.add(world, shape, given, nodes)
  local options = schema.check_table(KEYS[shape], given, shape)
  if options.center and options.position then
    problem.raise(nil, "position", "give a %s its center or its position, not both", shape)
  end
  if options.solid == false and (options.layer or options.trigger) then
    local message = "a body with solid = false is only drawn, and is no trigger and on no layer"
    problem.raise(nil, "solid", message)
  end
  options.position = options.position or options.center
  if options.velocity or options.angular_velocity then options.moving = options.moving ~= false end
  return add_checked(world, shape, measure[shape](world, options, nodes), options)
end

--- For a C program, which has already given the world the mesh.
---@param handle gait.World
---@param hash integer
---@return gait.Body
function bodies.add_built_mesh(handle, hash)
  return add_checked(core.record(handle, "world"), "mesh", hash, { mesh = hash })
end

---@param record gait.BodyRecord
function bodies.remove(record)
  core.remove_body(record.handle)
  record.world.bodies:remove(record)
end

local members = core.members.body

function members.remove(body) pending.run(core.record(body, "body"), bodies.remove) end

function members.surface_point(body, point)
  local traits = core.record(body, "body").traits
  point = schema.check(VEC, point, "point")
  if not (traits.surface_position and traits.surface_rotation) then return point end
  return body:to_world(traits.surface_rotation:inverse() * (point - traits.surface_position))
end

for key, declaration in pairs(TRAITS) do
  members[key] = {
    function(record)
      local value = record.traits[key]
      if value == nil then return declaration.default end
      return value
    end,
    function(record, value)
      if value ~= nil then value = schema.check(declaration, value, key) end
      local saves, fault = pcall(core.encode, record.world.handle, value)
      if not saves then problem.fail("%s %s", key, fault) end
      record.traits[key], record.encoded = value, nil
      record.world.revision = record.world.revision + 1
      if key == "surface" then note_surface_pose(record) end
      if key == "state" then core.enter(record.world.handle, states.refresh_all, record.world) end
    end,
  }
end

members.solid = { function(record) return record.handle.layer ~= nil end }
members.name = { function(record) return record.name end }
members.scale = { function(record) return record.traits.scale or 1 end }
members.model =
  { function(record) return assets.model_of_mesh(record.world, record.traits.mesh) end }

return bodies
