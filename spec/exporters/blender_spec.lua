-- One level and one rig, as Blender writes them in each format and setting. export.py builds them.
local core = require "gait.core"
local gait = require "gait"
local lfs = require "lfs"
local spec = require "gait.spec"
local tools = require "spec.exporters.tools"

if not tools.is_installed "blender" and (os.getenv "CI" or "") == "" then
  pending "Blender's exports, as Blender is not installed"
  return
end

local DOWN = gait.vec(0, -1, 0)
local TOLERANCE = 0.005 -- metres; gltfpack rounds the 80 m floor to 14 bits

--- What a ray finds, straight down at (x, z).
local GROUND = {
  floor = { x = 0, z = 0, height = 0 },
  mirrored = { x = 4, z = 0, height = 2 },
  ["beside the mirrored"] = { x = 6, z = 0, height = 0 },
  ramp = { x = 10, z = 0, height = 1.1547, normal = { 0.5, 0.866, 0 } },
  ["last step"] = { x = 15, z = -4, height = 2 },
  grass = { x = 20, z = 0, height = 0 },
  ["copy of the grass"] = { x = 20, z = -5, height = 0 },
  fence = { x = 25, z = 0, height = 3, visible = false },
  notes = { x = 30, z = 0, height = 0 },
  mud = { x = -5, z = 0, height = 1, friction = 0.5 },
  ["copy of the mud"] = { x = -5, z = -5, height = 1, friction = 0.5 },
  rink = { x = -10, z = 0, height = 1.5, friction = 0.25, layer = "thin_ice" },
  pool = { x = -15, z = 0, height = 0 },
  tower = { x = 0, z = -10, height = 2 },
  crate = { x = 0, z = 20, height = 2, layer = "crates" },
  bush = { x = 30, z = -20, height = 0 },
}

--- `turn` is in degrees about the vertical. An OBJ holds none of those that have `is_node`.
local TRIGGERS = {
  Pool = { center = { -15, 1, 0 }, size = { 2, 6, 4 }, layer = "water" },
  Bog = { center = { -20, 1, 0 }, size = { 4, 2, 2 }, state = "deep_mud" },
  Well = { center = { -25, 1, 0 }, size = { 2, 2, 4 }, layer = "gravity", pull = DOWN },
  Bell = { center = { 0, 2, -14 }, size = { 4, 1, 2 } },
  Wall = {
    is_node = true,
    center = { 0, 5, -20 },
    size = { 4, 4, 4 },
    layer = "gravity",
    pull = { -1, 0, 0 },
    surface = { weight = 1.5 },
  },
  Planet = {
    is_node = true,
    center = { 0, 20, -30 },
    radius = 4,
    layer = "gravity",
    surface = { pull = "toward" },
  },
  Gate = { is_node = true, center = { 10, 1, -20 }, size = { 6, 4, 2 }, turn = 30 },
  Lava = {
    is_node = true,
    center = { 20, 0, -20 },
    size = { 2, 2, 2 },
    layer = "fire",
    surface = { heat = 2.5 },
  },
}

local SPAWNS = {
  guard = { position = { -30, 0.5, -2 }, yaw = 180 },
  player = { is_node = true, position = { 1, 0, -2 }, yaw = 90, properties = { team = "red" } },
  scout = { is_node = true, position = { 0, 1, 8 }, yaw = 45 },
}

local function assert_near(expected, actual, what)
  local distance = gait.vec(actual):distance(expected)
  assert(distance < TOLERANCE, ("%s is %s, not %s"):format(what, actual, gait.vec(expected)))
end

local function those_in(file, things)
  local kept, count = {}, 0
  for name, thing in pairs(things) do
    if not (thing.is_node and file:find "%.obj$") then
      kept[name], count = thing, count + 1
    end
  end
  return kept, count
end

local function check_ground(world)
  for name, place in pairs(GROUND) do
    local hit = assert(world:raycast({ place.x + 0.0, 9, place.z + 0.1 }, DOWN, 20), name)
    assert_near({ place.x, place.height, place.z + 0.1 }, hit.point, name)
    assert_near(place.normal or -DOWN, hit.normal, name .. "'s normal")
    assert.same(
      { name, place.friction or 1, place.layer or "default", place.visible ~= false },
      { name, hit.body.friction, hit.body.layer, hit.body.visible }
    )
  end
end

--- The size of a box along the axes of the one that is expected, whichever its own are called.
local function size_along(body, degrees)
  local turn, size = gait.quat(-DOWN, degrees):inverse() * body.rotation, gait.vec()
  for _, edge in ipairs { { body.size.x, 0, 0 }, { 0, body.size.y, 0 }, { 0, 0, body.size.z } } do
    local along = turn * gait.vec(edge)
    size = size + { math.abs(along.x), math.abs(along.y), math.abs(along.z) }
  end
  return size
end

local function check_trigger(body, name, expected)
  assert_near(expected.center, body.position, name)
  if expected.radius then
    assert.is_near(expected.radius, body.radius, TOLERANCE)
  else
    assert_near(expected.size, size_along(body, expected.turn or 0), name .. "'s size")
  end
  local surface = {}
  for key, value in pairs(body.surface or {}) do
    surface[key] = value
  end
  if expected.pull then
    assert_near(expected.pull, surface.pull, name .. "'s pull")
    surface.pull = nil
  end
  assert.same(
    { name, expected.layer or "default", expected.state, expected.surface or {} },
    { name, body.layer, body.state, surface }
  )
end

local function check_level(file)
  local world = gait.world {}
  local level = world:level { file = file }
  check_ground(world)
  local triggers, trigger_count = those_in(file, TRIGGERS)
  for name, expected in pairs(triggers) do
    check_trigger(assert(world:find(name), name), name, expected)
  end
  local spawns, spawn_count = those_in(file, SPAWNS)
  for name, expected in pairs(spawns) do
    local spawn = assert(level.spawns[name], name)
    assert_near(expected.position, spawn.position, name)
    assert.is_near(0, (spawn.yaw - expected.yaw + 180) % 360 - 180, 0.1, name .. "'s yaw")
    assert.same(expected.properties or {}, spawn.properties)
  end
  local cubes = { solid = 0, drawn = 0 }
  for _, body in ipairs(level.bodies) do
    local kind = body.solid and "solid" or "drawn"
    cubes[kind] = cubes[kind] + body.triangle_count / 12
  end
  assert.same({ solid = 12, drawn = file:find "%.obj$" and 2 or 3 }, cubes)
  assert.same({ trigger_count, spawn_count }, { #level.triggers, #level.spawns })
end

--- The character faces -Z. Half way through the clip, its spine is bent by 45°.
local function check_rig(file, clip_file)
  local facts = core.describe_model(assert(core.load_model(file)))
  assert_near({ -0.3, 0, -0.1 }, facts.min, "the skin's least corner")
  assert_near({ 0.3, 1.8, 0.3 }, facts.max, "the skin's greatest corner")

  local world = spec.world()
  local hero = world:character {
    rig = { file = file, root = "hips", clips = { { file = clip_file, name = "walk" } } },
    animator = gait.animator { states = { { "walk", "walk" } } },
    motor = { use_root_motion_position = true },
  }
  world:step(30)
  assert_near({ 0, hero.position.y, -0.75 }, hero.position, "the character")
  assert_near({ 0, 1.4268, -0.1768 }, hero:joint "head" - hero.position, "the head")
end

describe("from Blender,", function()
  local folder = spec.folder()
  teardown(folder.remove)
  local script = "spec/exporters/export.py"
  tools.run {
    "blender",
    "-b",
    "--factory-startup",
    "--python-exit-code",
    "1",
    "-P",
    script,
    "--",
    folder.path,
  }

  local files = { level = {}, curves = {}, rig = {} }
  for name in lfs.dir(folder.path) do
    local kind, ending = name:match "^(%a+)%-.*%.(%a+)$"
    if kind and ending ~= "mtl" and ending ~= "bin" then table.insert(files[kind], name) end
  end
  table.sort(files.level)
  table.sort(files.rig)

  it(
    "there is a file for every setting",
    function() assert.is_true(#files.level >= 23 and #files.rig >= 20) end
  )

  for _, name in ipairs(files.level) do
    it(name .. " gives the same world", function() check_level(folder.path .. "/" .. name) end)
  end

  it("curves and a line of empties give splines", function()
    local function splines_in(name)
      return gait.world():level({ file = folder.path .. "/curves-" .. name }).splines
    end
    for _, name in ipairs { "edges.glb", "edges.obj" } do
      local splines = splines_in(name)
      assert.same({ true, false }, { splines.loop.closed, splines.rail.closed })
      assert.is_near(6 * math.pi, splines.loop.length, 0.01)
      assert_near({ 5, 9, -1 }, splines.rail:at(0), name)
      assert_near({ 5, 9, -3 }, splines.rail:at(9), name)
    end
    for _, name in ipairs { "edges.glb", "empties.fbx" } do
      local line = splines_in(name).line
      assert.is_near(11, line.length, 1e-4)
      assert_near({ 2.5, 5, 0 }, line:at(2.5), name)
    end
  end)

  -- Draco's tool drops custom properties.
  for _, packer in ipairs(tools.PACKERS) do
    if packer.name ~= "draco.glb" then
      it(
        "a level that is then packed as " .. packer.name .. " gives the same world",
        function()
          check_level(
            packer.pack(folder.path .. "/level-default.glb", folder.path .. "/" .. packer.name)
          )
        end
      )
    end
  end

  for _, packer in ipairs(tools.PACKERS) do
    it("a rig that is then packed as " .. packer.name .. " is the same", function()
      local file = packer.pack(folder.path .. "/rig-default.glb", folder.path .. "/" .. packer.name)
      check_rig(file, file)
    end)
  end

  for _, name in ipairs(files.rig) do
    local file = folder.path .. "/" .. name
    it(name .. " gives the same rig and clip", function() check_rig(file, file) end)
    it(name .. " shares clips with the default GLB", function()
      check_rig(file, folder.path .. "/rig-default.glb")
      check_rig(folder.path .. "/rig-default.glb", file)
    end)
  end
end)
