local data = require "gait.base.data"
local gait = require "gait"
local json = require "dkjson"
local project = require "spec.mods.project"
local shell = require "spec.shell"
local spec = require "gait.spec"

local CUBE = "1 3 4 1 4 2 5 6 8 5 8 7 1 2 6 1 6 5 3 7 8 3 8 4 1 5 7 1 7 3 2 4 8 2 8 6"

local function cube_bytes()
  local bytes = ""
  for corner in CUBE:gmatch "%d" do
    local bits = corner - 1
    bytes = bytes .. ("<fff"):pack((bits & 1) * 2 - 1, (bits & 2) - 1, (bits & 4) / 2 - 1)
  end
  return bytes
end

--- Files for a glTF level. A node's `mesh = 0` is Blender's cube, from -1 to 1. The first is a floor.
local function level_files(nodes, folder, uri, more)
  table.insert(
    nodes,
    1,
    { name = "Floor", mesh = 0, translation = { 0, -1, 0 }, scale = { 50, 1, 50 } }
  )
  local is_child, roots = {}, {}
  for _, node in ipairs(nodes) do
    for _, child in ipairs(node.children or {}) do
      is_child[child] = true
    end
  end
  for index = 0, #nodes - 1 do
    roots[#roots + 1] = not is_child[index] and index or nil
  end
  local bytes = cube_bytes()
  return {
    [(folder or "") .. "cube.bin"] = bytes,
    [(folder or "") .. "level.gltf"] = json.encode(data.merge({
      asset = { version = "2.0" },
      scenes = { { nodes = roots } },
      nodes = nodes,
      meshes = { { primitives = { { attributes = { POSITION = 0 } } } } },
      accessors = { { bufferView = 0, componentType = 5126, count = 36, type = "VEC3" } },
      bufferViews = { { buffer = 0, byteLength = #bytes } },
      buffers = { { uri = uri or "cube.bin", byteLength = #bytes } },
    }, more)),
  }
end

local function level_of(nodes, options, more)
  local folder <close> = spec.folder(level_files(nodes, nil, nil, more))
  local world = gait.world {}
  options = options or {}
  options.file = folder.path .. "/level.gltf"
  return world, world:level(options)
end

local function turned(axis, degrees)
  local q = gait.quat(axis, degrees)
  return { q.x, q.y, q.z, q.w }
end

local function top_at(world, x, options)
  return world:raycast({ x, 9, 0 }, { 0, -1, 0 }, 20, options)
end

describe("a marked-up level", function()
  it("gives spawns, with their parents' transforms and the level's own", function()
    local _, level = level_of({
      {
        name = "Camp",
        translation = { 10, 0, 0 },
        rotation = turned({ 0, 1, 0 }, 90),
        children = { 2 },
      },
      { name = "Guard -SPAWN.003", translation = { 0, 0, 2 }, extras = { team = "red" } },
      { name = "Marker", mesh = 0, translation = { 0, 3, 5 }, extras = { gait = "spawn" } },
    }, { position = { 0, 1, 0 }, scale = 2 })
    local guard = level.spawns.guard
    assert.is_near(0, guard.position:distance { 24, 1, 0 }, 1e-4)
    assert.is_near(90, guard.yaw, 1e-3)
    assert.same({ team = "red" }, guard.properties)
    assert.is_near(0, level.spawns[2].position:distance { 0, 5, 10 }, 1e-4)
    assert.equal(12, level.bodies[1].triangle_count)
  end)

  it("has parts that are drawn only, solid only, or left out", function()
    local world, level = level_of {
      { name = "Bush-drawonly", mesh = 0, translation = { 5, 1, 0 }, children = { 2 } },
      { name = "Leaf", mesh = 0, translation = { 5, 0, 0 } },
      { name = "Fence-solidonly", mesh = 0, translation = { -5, 1, 0 } },
      { name = "Notes-ignore", mesh = 0, translation = { -10, 1, 0 } },
    }
    local snapshot = world:snapshot()
    for _ = 1, 2 do
      for x, height in pairs { [5] = 0, [10] = 0, [-5] = 2, [-10] = 0 } do
        assert.is_near(height, top_at(world, x).point.y, 1e-4)
      end
      world:restore(snapshot)
    end
    assert.is_false(top_at(world, -5).body.visible)
    local bush = level.bodies[3]
    assert.same(
      { 3, 24, true, false },
      { #level.bodies, bush.triangle_count, bush.visible, bush.solid }
    )

    local hero = spec.character({}, world)
    spec.hold(hero, { horizontal = 1 }, 2)
    assert.is_true(hero.position.x > 7)
  end)

  it("puts scenery on layers, with its own friction", function()
    local world = level_of {
      { name = "Rink-layer=Ice-friction=0.25", children = { 2 } },
      { name = "Slab", mesh = 0, translation = { 5, 0, 0 } },
    }
    local body = top_at(world, 5, { layers = "Ice" }).body
    assert.equal(0.25, body.friction)
    assert.is_nil(top_at(world, 0, { layers = "Ice" }))
  end)

  it("makes a trigger of the turned box round a mesh or an empty", function()
    local world = level_of {
      {
        name = "Bog-trigger-state=mud",
        mesh = 0,
        translation = { 5, 0, 0 },
        scale = { 1, 2, 4 },
        rotation = turned({ 0, 1, 0 }, 90),
      },
      {
        name = "Pool",
        translation = { -9, 0, 0 },
        scale = { 3, 3, 3 },
        extras = { gait = "Trigger", gait_layer = "water", gait_shape = "sphere", depth = 2 },
      },
    }
    local pool = world:find "Pool"
    assert.same({ "water", 3, { depth = 2 } }, { pool.layer, pool.radius, pool.surface })
    local function is_slowed(position)
      local hero = spec.character(
        { position = position, states = { { "mud", motor = { speed = 1 } } } },
        world
      )
      return hero.motor.speed == 1
    end
    assert.is_true(is_slowed { 8.5, 0, 0 })
    assert.is_false(is_slowed { 5, 0, 3 })
  end)

  it("makes gravity zones that pull along their own down, or toward their centre", function()
    local world = level_of {
      {
        name = "Wall-gravity",
        translation = { 0, 30, 0 },
        scale = { 9, 9, 9 },
        rotation = turned({ 0, 0, 1 }, 90),
      },
      { name = "Planet-gravity-sphere", translation = { 0, 80, 0 }, scale = { 9, 9, 9 } },
    }
    local function pull_at(position)
      local hero =
        spec.character({ position = position, abilities = { "align_to_gravity_zone" } }, world)
      spec.step(hero, 2)
      return hero.gravity_direction
    end
    assert.is_near(0, pull_at({ 0, 30, 0 }):angle { 1, 0, 0 }, 0.1)
    assert.is_near(0, pull_at({ 0, 80, 6 }):angle { 0, 0, -1 }, 1)
  end)

  it("leaves alone a name that only looks marked", function()
    local _, level = level_of {
      { name = "Triggerfish-left-size=3", mesh = 0 },
      { name = "Lamp-sphere", mesh = 0 },
    }
    assert.same({ 36, 0 }, { level.bodies[1].triangle_count, #level.triggers })
  end)

  it("names the node whose mark is wrong", function()
    for message, node in pairs {
      ["'A': unknown mark 'layr'; did you mean 'layer'"] = {
        name = "A",
        extras = { gait_layr = "x" },
      },
      ["'role' must be one of .*did you mean 'trigger'"] = {
        name = "A",
        extras = { gait = "triger" },
      },
      ["'friction' must be a finite number"] = { name = "A-friction=lots" },
      ["'state' needs the node to be marked %-trigger"] = { name = "A-state=mud" },
    } do
      assert.error_matches(function() level_of { node } end, "level.gltf: the node .*" .. message)
    end
  end)

  it(
    "takes the mesh of an unnamed child as its parent's own, but not that of a named one",
    function()
      local world, level = level_of {
        { name = "Pool-trigger", translation = { 5, 1, 0 }, children = { 2, 4 } },
        { scale = { 2, 1, 1 }, children = { 3 } },
        { mesh = 0, scale = { 1, 1, 3 } },
        { name = "Rock", mesh = 0, translation = { 9, 0, 0 } },
      }
      assert.same({ 1, gait.vec(4, 2, 6) }, { #level.triggers, level.triggers[1].size })
      assert.is_near(0, top_at(world, 5).point.y, 1e-4)
      assert.is_near(2, top_at(world, 14).point.y, 1e-4)
    end
  )

  it("takes no marks from another scene, even from a skeleton that its own skin uses", function()
    local _, level = level_of(
      {
        { name = "Flag", mesh = 0, skin = 0 },
        { name = "Lava-trigger" },
        { name = "Player-spawn", children = { 4 } },
        { name = "Bone-friction=lots" },
      },
      nil,
      { scenes = { { nodes = { 0, 1 } }, { nodes = { 2, 3 } } }, skins = { { joints = { 4 } } } }
    )
    assert.same({ 0, 0, 24 }, { #level.triggers, #level.spawns, level.bodies[1].triangle_count })
  end)

  it("starts its player at the spawn, and follows a new export", function()
    local function files(height)
      return level_files {
        { name = "Other-spawn" },
        { name = "Player-spawn", translation = { 7, 0, 3 } },
        { name = "Block-layer=blocks", mesh = 0, translation = { 0, height - 1, 0 } },
      }
    end
    local folder <close> = spec.folder(files(1))
    local world = gait.load(folder.path .. "/level.gltf")
    assert.is_at(world.player, { 7, 0, 3 })
    assert.is_facing(world.player, 180)
    folder:write("level.gltf", files(3)["level.gltf"])
    assert.is_true(world:reload())
    assert.is_near(3, top_at(world, 0).point.y, 1e-4)
    assert.equal(2, #world:bodies())
  end)
end)

describe("the name of a copy", function()
  local function friction_of(name)
    return top_at(level_of { { name = name, mesh = 0 } }, 0).body.friction
  end

  it("keeps its role, whatever number it is given", function()
    for ending in
      (".001|.1000|.1|.001.002| (2)|_3|_(3)| 4|005|-6| copy| - Copy 2|_copy|(Clone)| copy.001"):gmatch "[^|]+"
    do
      local world, level = level_of {
        { name = "Pool-trigger" .. ending },
        { name = "Moon-gravity-sphere" .. ending },
        { name = "Spawn" .. ending },
      }
      assert.same({ 2, 1 }, { #level.triggers, #level.spawns }, ending)
      assert.truthy(world:find "Pool" and world:find("Moon").radius and level.spawns.spawn, ending)
    end
  end)

  it("keeps a value that is still whole", function()
    for name, friction in pairs {
      ["Mud-friction=0.5"] = 0.5,
      ["Mud-friction=2"] = 2,
      ["Mud-friction=0.5.001"] = 0.5,
      ["Mud-friction=0.25 (1)"] = 0.25,
      ["Mud-friction=0.25_12"] = 0.25,
      ["Mud-friction=0.125-plain.001"] = 0.125,
      ["Mud-friction=0.125-layer=mud.1000"] = 0.125,
    } do
      assert.equal(friction, friction_of(name), name)
    end
    local world = level_of { { name = "Pool-trigger-layer=floor_2.1000" } }
    assert.equal("floor_2", world:find("Pool").layer)
  end)

  it("is refused if its number may have changed, with a spelling that survives copying", function()
    for value in ("0.001 2.001 +2.001 .002 0.125 0.1000 0_5 05"):gmatch "%S+" do
      local name = "Mud-friction=" .. value
      local _, message = pcall(friction_of, name)
      assert.matches("the node '" .. name .. "'", message, 1, true)
      assert.matches("as in '" .. name .. "-plain'", message, 1, true)
    end
    assert.error_matches(
      function() level_of { { name = "Moon-gravity-weight=1.001" } } end,
      "as in 'Moon%-weight=1.001%-gravity'"
    )
  end)

  it("is refused if a setting is no longer at its end", function()
    for _, name in ipairs { "Mud-friction=0.5-old", "Mud-friction=-1", "Mud-friction=1e-3" } do
      assert.error_matches(function() friction_of(name) end, "'friction' is followed by something")
    end
  end)

  it("is refused if Blender may have cut its marks short", function()
    local function long(marks, length) return ("x"):rep(length - #marks) .. marks end
    for _, names in ipairs {
      { long("-friction=1", 59) },
      { long("-trigg", 59) .. ".001" },
      { long("-trigger-sphere", 66), long("-trigger", 59) },
    } do
      local nodes = { { name = names[1] }, names[2] and { name = names[2] } }
      assert.error_matches(function() level_of(nodes) end, "Blender cuts the name of a copy")
    end
    assert.equal(0.5, friction_of(long("-friction=0.5", 63)))
  end)
end)

describe("a level in an OBJ file", function()
  local function level_from(text)
    local parts = {
      FLOOR = shell.obj_of { { -9, -1, -9, 9, 0, 9 } },
      LEFT = shell.obj_of { { -2, 0, -1, 0, 2, 1 } },
      RIGHT = shell.obj_of { { 0, 0, -1, 2, 2, 1 } },
    }
    local folder <close> =
      spec.folder { ["yard.obj"] = text:gsub("|", "\n"):gsub("%u%u%u+", parts) }
    return gait.world({}):level { file = folder.path .. "/yard.obj" }
  end

  it("has the same trigger however its objects and groups are written", function()
    for _, text in ipairs {
      "o Floor|FLOOR|o Deep Pool-trigger-layer=water|LEFT|RIGHT",
      "g Floor|FLOOR|g Deep Pool-trigger-layer=water|LEFT|RIGHT",
      "o Level|g Floor|FLOOR|g Deep Pool-trigger-layer=water|LEFT|RIGHT",
      "o Floor|FLOOR|o Deep Pool-trigger-layer=water|g Left|LEFT|g Right|RIGHT",
      "o Deep Floor|FLOOR|o Deep Pool-trigger-layer=water_Cube.001|LEFT|RIGHT",
      "FLOOR|o Deep Pool-trigger-layer=water|LEFT|g Deep Pool-trigger-layer=water_Blue|RIGHT",
      "# Blender v3.4.1 OBJ File|FLOOR|o Deep Pool_-_layer=water-trigger_low-poly_2|LEFT|RIGHT",
    } do
      local level = level_from(text)
      local pool = assert(level.triggers[1], text)
      assert.same(
        { 1, 12, "Deep Pool", "water", gait.vec(4, 2, 2) },
        { #level.triggers, level.bodies[1].triangle_count, pool.name, pool.layer, pool.size },
        text
      )
    end
  end)

  it("is refused if a layer's name cannot be told from its mesh's", function()
    assert.error_matches(
      function() level_from "# Blender v3.4.1 OBJ File|o Rink-layer=thin_ice_Slab|FLOOR" end,
      "Rink%-layer=thin_ice_Slab.*not clear where 'layer' ends; put the role last"
    )
  end)
end)

describe("a model in a mod", function()
  it("may name files only inside the mod's folder", function()
    local function files(uri)
      local all = level_files({}, "mods/m/models/", uri)
      all["private.bin"] = cube_bytes()
      all["mods/m/mod.lua"] = project.script(
        "mod",
        [[wrap = { ["scenes/main"] = { setup = function(original, world, self)
          original(world, self)
          return world:level { file = "models/level.gltf" }
        end } }]]
      )
      return all
    end
    local folder <close> = project.new(files "cube.bin")
    assert.equal(2, #project.load(folder):bodies())
    assert.matches(
      "no such file in the mod's folder",
      project.refusal(files "../../../private.bin")
    )
  end)
end)
