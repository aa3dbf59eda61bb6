-- A model file as a level: its nodes become scenery, triggers, gravity and camera zones, spawns and
-- splines.
local assets = require "gait.authoring.models.assets"
local bodies = require "gait.world.bodies"
local core = require "gait.core"
local data = require "gait.base.data"
local fit_shape = require "gait.world.level_shapes"
local level_splines = require "gait.world.level_splines"
local markup = require "gait.authoring.models.markup"
local portable = require "gait.authoring.portable"
local problem = require "gait.base.problem"
local schema = require "gait.base.schema"
local zone_view = require "gait.world.level_cameras"

local levels = {}

--- Where a node is in its file; src/import/nodes.h says more.
---@class gait.NodePlace
---@field position gait.Vec
---@field rotation gait.Quat
---@field center gait.Vec
---@field size gait.Vec
---@field radii gait.Vec
---@field has_triangles boolean

local OPTIONS = {
  file = { type = "string" },
  position = { type = "vec", default = core.vec() },
  scale = { type = "number", min = 1e-6, max = 1e6, default = 1 },
}

--- Scenery is drawn in the order of its number. Where two have the same triangles, the later shows.
local SCENERY = { solidonly = 1, plain = 2, drawonly = 3 }
local INHERITED = data.set { "plain", "drawonly", "solidonly", "ignore" }
--- The roles with which each of these marks means something, the plainest first.
local ONLY_FOR = {
  state = { "trigger", "gravity" },
  view = { "trigger", "gravity" },
  camera = { "trigger", "gravity" },
  priority = { "trigger", "gravity" },
  blend = { "trigger", "gravity" },
  view_values = { "trigger", "gravity" },
  pull = { "gravity" },
  weight = { "gravity" },
  fade = { "gravity" },
  one_way = { "plain", "solidonly", "drawonly" },
  mass = { "plain", "solidonly" },
  restitution = { "plain", "solidonly" },
  closed = { "spline" },
  straight = { "spline" },
}
local UP, FRONT = core.vec(0, 1, 0), core.vec(0, 0, 1)

local function fail_at(path, name, cause)
  problem.raise(nil, "file", "%s: the node '%s': %s", path, name, cause)
end

local function check_marks(marks, role)
  for key, roles in data.sorted(ONLY_FOR) do
    if marks[key] and role ~= "ignore" and not data.index_of(roles, role) then
      error(("'%s' needs the node to be marked -%s too"):format(key, roles[1]), 0)
    end
  end
end

--- Blender's front is glTF's +Z. A file that keeps Z up within its nodes has it along -Y.
local function yaw_of(rotation)
  local front, other = rotation * FRONT, rotation * -UP
  if math.abs(front.y) > math.abs(other.y) then front = other end
  return core.yaw.of_input(front.x, -front.z)
end

local function add_spawn(level, node, options)
  local place = node.place
  local position = place.position
  if place.has_triangles then
    local up = place.rotation:inverse() * UP
    local height = math.abs(up.x) * place.size.x
      + math.abs(up.y) * place.size.y
      + math.abs(up.z) * place.size.z
    position = place.center - UP * (height / 2)
  end
  local spawn = {
    name = node.name,
    position = options.position + position * options.scale,
    yaw = yaw_of(place.rotation),
    properties = node.properties,
  }
  table.insert(level.spawns, spawn)
  level.spawns[node.name:lower()] = level.spawns[node.name:lower()] or spawn
end

local function add_spline(level, node, options)
  local is_line, spline = pcall(level_splines.make, node, options)
  if not is_line then fail_at(options.path, node.written_name, spline) end
  table.insert(level.splines, spline)
  level.splines[node.name:lower()] = level.splines[node.name:lower()] or spline
end

--- A body that collides instead of the node's triangles. If `keys` make it visible, it is drawn as them.
local function add_shape(world, shape, node, keys, options)
  local fits, fitted, mesh = pcall(fit_shape, world, shape, node, options)
  if not fits then fail_at(options.path, node.written_name, fitted) end
  keys = data.merge({ name = node.name, visible = false }, fitted, keys)
  local part = keys.visible
    and {
      file = portable.name(world, options.path, options.path),
      nodes = node.members,
      origin = node.place.center,
      rotation = keys.rotation or core.quat(),
      scale = options.scale,
    }
  local is_added, body = pcall(bodies.add, world, shape, keys, mesh, options.external, part or nil)
  if not is_added then fail_at(options.path, node.written_name, body) end
  return body
end

local function add_trigger(world, node, options, places)
  local marks = node.marks
  local shape = marks.shape or marks.sphere and "sphere" or "box"
  local body =
    { trigger = true, layer = marks.layer, state = marks.state, surface = node.properties }
  local is_zone, view = pcall(zone_view, marks, places)
  if not is_zone then fail_at(options.path, node.written_name, view) end
  body.view, body.priority = view, marks.priority
  if marks.role == "gravity" then
    local pull = marks.pull or shape == "sphere" and "toward" or "down"
    body.layer = marks.layer or "gravity"
    pull = pull == "down" and node.place.rotation * -UP or pull
    data.merge(body.surface, { pull = pull, weight = marks.weight, fade = marks.fade })
  end
  return add_shape(world, shape, node, body, options)
end

local function solid_keys(node)
  return {
    layer = node.layer,
    friction = node.friction,
    restitution = node.restitution,
    one_way = node.one_way or nil,
  }
end

local function add_solid(world, node, options)
  local keys = solid_keys(node)
  keys.surface = next(node.properties) and node.properties or nil
  if node.marks.mass then
    keys.mass, keys.visible = node.marks.mass, node.role == "plain"
  end
  local shape = node.marks.shape or node.marks.sphere and "sphere" or "hull"
  return add_shape(world, shape, node, keys, options)
end

--- Scenery that is marked alike becomes one body.
local function join_group(groups, role, node, numbers)
  local keys = role == "drawonly" and { solid = false } or solid_keys(node)
  if role == "solidonly" then keys.visible = false end
  local key = ("%d %s %s"):format(SCENERY[role], keys.layer or "", keys.friction or "")
    .. (keys.one_way and " one way" or "")
    .. (keys.restitution and " bounces " .. keys.restitution or "")
  local group = groups[key] or { keys = keys, nodes = {} }
  groups[key] = group
  table.move(numbers, 1, #numbers, #group.nodes + 1, group.nodes)
end

--- Whether it is scenery that collides as a shape, and not as its triangles.
local function is_shaped(node)
  return SCENERY[node.role] and node.role ~= "drawonly" and (node.marks.shape or node.marks.mass)
end

--- An exporter names a group of faces after its object, marks and all.
local function repeats_parent(joint, parent, naming)
  if not parent.is_marked then return false end
  local start = parent.written_name .. "_"
  return naming == "obj_with_mesh" or (joint.name .. "_"):sub(1, #start) == start
end

--- A node with no name of its own, or a group in an OBJ, only holds triangles for its parent. So
--- does a part of a prop. It is given the number of that as its `owner`.
local function read_node(joint, parent, context)
  local is_group = context.naming ~= "kept" and joint.parent ~= 1
  if parent.role == "ignore" then return { role = "ignore" } end
  local inherited = INHERITED[parent.role] and parent.role or "plain"
  local name, marks, properties = "", data.EMPTY, data.EMPTY
  if not (is_group and repeats_parent(joint, parent, context.naming)) then
    name, marks, properties = markup.read(joint, context, inherited)
  end
  local is_marked = next(marks) ~= nil
  if parent.role and not is_marked and (is_group or joint.name == "" or parent.marks.mass) then
    return data.merge(data.merge({}, parent), { owner = parent.owner or joint.parent })
  end
  local role = marks.role or inherited
  check_marks(marks, role)
  -- The triangles of a spline's node are scenery.
  if role == "spline" then role = inherited end
  return {
    written_name = joint.name,
    name = name,
    marks = marks,
    is_marked = is_marked,
    properties = properties,
    role = role,
    layer = marks.layer or INHERITED[parent.role] and parent.layer or nil,
    friction = marks.friction or parent.friction,
    restitution = marks.restitution or parent.restitution,
    one_way = marks.one_way or marks.one_way == nil and parent.one_way,
  }
end

--- Reads every node of the file's scene before anything is made.
local function read_nodes(path, model)
  local joints, count, naming = core.describe_model(model).joints, core.describe_nodes(model)
  local nodes, owners, context = {}, {}, markup.context(joints, naming)
  for number = 1, count do
    local joint = joints[number]
    local fine, node = pcall(read_node, joint, nodes[joint.parent] or data.EMPTY, context)
    if not fine then fail_at(path, joint.name, node) end
    nodes[number], node.members = node, { number }
    if node.owner and (is_shaped(node) or not SCENERY[node.role]) then
      owners[number] = node.owner
      table.insert(nodes[node.owner].members, number)
    end
  end
  local places = core.place_nodes(model, owners)
  for number, node in ipairs(nodes) do
    node.place = places[number]
  end
  level_splines.gather(model, joints, nodes)
  return nodes
end

--- Adds the splines. Returns them and the viewpoints by name, for camera zones to refer to.
local function add_places(level, nodes, options)
  local places = {}
  for _, node in ipairs(nodes) do
    local name, place = not node.owner and node.name, nil
    if name and node.children then
      add_spline(level, node, options)
      place = level.splines[#level.splines]
    elseif name and node.role == "viewpoint" then
      local own = node.place.has_triangles and node.place.center or node.place.position
      place = options.position + own * options.scale
    end
    if name and place then places[name:lower()] = places[name:lower()] or place end
  end
  return places
end

local function build(world, level, nodes, options)
  local places = add_places(level, nodes, options)
  local groups, shaped, is_whole = {}, {}, true
  for _, node in ipairs(nodes) do
    local role = not node.owner and node.role
    if role == "spawn" then add_spawn(level, node, options) end
    if role == "trigger" or role == "gravity" then
      table.insert(level.triggers, add_trigger(world, node, options, places))
    end
    local triangles_role = SCENERY[node.role] and node.role
    if role and is_shaped(node) then
      shaped[#shaped + 1], triangles_role = node, role == "plain" and "drawonly"
    end
    if triangles_role and node.marks.mass then triangles_role = nil end
    if node.place.has_triangles then
      if triangles_role then join_group(groups, triangles_role, node, node.members) end
      if not triangles_role then is_whole = false end
    end
  end
  is_whole = is_whole and #core.sorted_keys(groups) == 1
  for _, group in data.sorted(groups) do
    local keys = data.merge({ position = options.position, scale = options.scale }, group.keys)
    local recipe = { scale = options.scale, nodes = not is_whole and group.nodes or nil }
    local mesh = assets.mesh(world, options.path, recipe)
    table.insert(level.bodies, bodies.add(world, "mesh", keys, mesh, options.external))
  end
  for _, node in ipairs(shaped) do
    table.insert(node.marks.mass and level.props or level.bodies, add_solid(world, node, options))
  end
end

---@param world gait.WorldRecord
---@param given table?
---@param external? boolean as for `bodies.add`
---@return gait.Level
function levels.add(world, given, external)
  local options = schema.options(OPTIONS, given, "level")
  if not options.file then problem.fail "a level needs a 'file'" end
  options.path, options.external = assets.locate(world, options.file), external
  local nodes = read_nodes(options.path, assets.model(world, options.path))
  local level = { spawns = {}, triggers = {}, bodies = {}, props = {}, splines = {} }
  local done, message = pcall(build, world, level, nodes, options)
  if done then return level end
  -- A scene's setup that fails is undone as a whole.
  for _, made in
    ipairs(world.building and data.EMPTY or { level.triggers, level.bodies, level.props })
  do
    for _, body in ipairs(made) do
      body:remove()
    end
  end
  error(message, 0)
end

return levels
