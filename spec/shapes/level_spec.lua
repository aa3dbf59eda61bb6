-- Nodes of a level that are marked with a shape, or as one-way.
local data = require "gait.base.data"
local gait = require "gait"
local json = require "dkjson"
local samples = require "spec.shapes.samples"
local spec = require "gait.spec"
local yard = require "spec.physics.yard"

local top, vec = samples.top, gait.vec

--- The corners of the triangles of a grid of quads. `at(i, j)` gives a point, or false for none.
local function surface(across, along, at)
  local corners = {}
  for cell = 0, across * along - 1 do
    local i, j = cell % across, cell // across
    local a, b, c, d = at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)
    if a and b and c and d then table.move({ a, b, c, a, c, d }, 1, 6, #corners + 1, corners) end
  end
  return corners
end

--- As Blender makes one: 2 m along each axis.
local function cylinder(turn)
  return surface(16, 1, function(i, j)
    local point = gait.quat({ 0, 1, 0 }, 22.5 * i) * vec(1, 2 * j - 1, 0)
    return turn and turn * point or point
  end)
end

local function hill(i, j) return vec(i - 3, (i * i + j) / 10, j - 2) end

local function components(q) return { q.x, q.y, q.z, q.w } end

--- A glTF level in a folder. A node's `corners` are those of its triangles.
local function write_level(nodes)
  local gltf = { meshes = {}, accessors = {}, bufferViews = {}, nodes = nodes }
  local bytes, roots, is_child = "", {}, {}
  for number, node in ipairs(nodes) do
    roots[#roots + 1] = not is_child[number - 1] and number - 1 or nil
    data.merge(is_child, data.set(node.children or {}))
    if node.corners then
      local index, count = #gltf.meshes, #node.corners
      table.insert(gltf.meshes, { primitives = { { attributes = { POSITION = index } } } })
      table.insert(
        gltf.accessors,
        { bufferView = index, componentType = 5126, count = count, type = "VEC3" }
      )
      table.insert(gltf.bufferViews, { buffer = 0, byteOffset = #bytes, byteLength = 12 * count })
      for _, corner in ipairs(node.corners) do
        bytes = bytes .. ("<fff"):pack(corner:unpack())
      end
      node.mesh, node.corners = index, nil
    end
  end
  gltf.asset, gltf.scenes = { version = "2.0" }, { { nodes = roots } }
  gltf.buffers = { { uri = "level.bin", byteLength = #bytes } }
  local folder = spec.folder { ["level.bin"] = bytes }
  return folder, folder:write("level.gltf", json.encode(gltf))
end

local function level_of(nodes, options)
  local folder <close>, file = write_level(nodes)
  assert(folder)
  local world = gait.world {}
  return world, world:level(data.merge({ file = file }, options))
end

describe("scenery that is marked with a shape", function()
  it("collides as that shape, and is drawn as it was modelled", function()
    local world, level = level_of({
      {
        name = "Post-Cylinder-friction=0.5-layer=posts.001",
        corners = cylinder(),
        translation = { 5, 0, 0 },
        scale = { 1, 3, 1 },
        extras = { sound = "stone" },
      },
    }, { position = { 0, 1, 0 }, scale = 2 })
    local drawn, post = table.unpack(level.bodies)
    assert.same({ false, true, 32 }, { drawn.solid, drawn.visible, drawn.triangle_count })
    assert.same({ "Post", "cylinder", false }, { post.name, post.shape, post.visible })
    assert.same({ 0.5, "posts", { sound = "stone" } }, { post.friction, post.layer, post.surface })
    assert.near(2, post.radius, 1e-4)
    assert.near(7, top(world, 10, 0), 1e-4)
  end)

  it("is not drawn if it is solid only, and may be an empty", function()
    local _, level = level_of {
      { name = "Rock-hull-solidonly", corners = cylinder() },
      { name = "Guard-capsule", scale = { 0.5, 2, 0.5 } },
      { name = "Grass-hull-drawonly", corners = cylinder(), translation = { 9, 0, 0 } },
    }
    local grass, rock, guard = table.unpack(level.bodies)
    assert.same({ 3, 32, false }, { #level.bodies, grass.triangle_count, grass.solid })
    assert.same({ "hull", "capsule", vec(1, 4, 1) }, { rock.shape, guard.shape, guard.size })
  end)

  it("is a box or a sphere only by the setting", function()
    local _, level = level_of {
      { name = "Crate-shape=box-solidonly", corners = cylinder() },
      { name = "Ball-solidonly", corners = cylinder(), extras = { gait_shape = "Sphere" } },
      { name = "Mail-box", corners = cylinder() },
    }
    local shapes = {}
    for index, body in ipairs(level.bodies) do
      shapes[index] = body.shape
    end
    assert.same({ "mesh", "box", "sphere" }, shapes)
  end)

  for name, axis in pairs { x = vec(1, 0, 0), y = vec(0, 1, 0), z = vec(0, 0, 1) } do
    it("finds the axis of a cylinder or a capsule that was modelled along " .. name, function()
      local lay, turn = gait.quat(vec(0, 1, 0), axis), gait.quat({ 1, 2, 3 }, 40)
      local long = { (vec(1, 1, 1) + axis * 2):unpack() }
      local world = level_of {
        { name = "Drum-cylinder", corners = cylinder(lay), rotation = components(turn) },
        {
          name = "Log-capsule",
          corners = cylinder(lay),
          rotation = components(turn),
          scale = long,
        },
      }
      for body_name, height in pairs { Drum = 2, Log = 6 } do
        local body = world:find(body_name)
        assert.near(1, math.abs((body.rotation * vec(0, 1, 0)):dot(turn * axis)), 1e-5)
        assert.near(0, body.size:distance { 2, height, 2 }, 1e-4)
      end
    end)
  end

  it(
    "takes the triangles of its unnamed children into its hull, and not those of named ones",
    function()
      local world = level_of {
        {
          name = "Wall-hull",
          corners = cylinder(),
          children = { 1, 2 },
          translation = { 0, 0, 7 },
        },
        { corners = cylinder(), translation = { 6, 0, 0 } },
        { name = "Flag", corners = cylinder(), translation = { -6, 0, 0 } },
      }
      assert.near(1, top(world, 3, 7), 1e-4)
      assert.is_nil(top(world, -3, 7))
      assert.near(0, world:find("Wall").position:distance { 3, 0, 7 }, 1e-4)
    end
  )

  it("comes back from its file for a snapshot", function()
    local turn = components(gait.quat({ 0.1, 1, 0 }, 33))
    local folder <close>, file = write_level {
      { name = "Rock-hull", corners = cylinder(), rotation = turn, translation = { 20.1, 0.3, 0 } },
      { name = "Land-heightfield", corners = surface(6, 4, hill), rotation = turn },
    }
    assert(folder)
    local world, other = gait.world {}, gait.world {}
    world:level { file = file, scale = 1.7 }
    other:restore(world:snapshot())
    assert.equal(world:hash(), other:hash())
  end)
end)

describe("a grid that is marked as a height field", function()
  for name, case in pairs {
    ["as it is"] = { gait.quat({ 0, 1, 0 }, 0), gait.quat({ 0, 1, 0 }, 0) },
    ["turned and tilted"] = { gait.quat({ 0, 1, 0 }, 0), gait.quat({ 0.2, 1, 0 }, 50) },
    ["in a node that has Z up"] = { gait.quat({ 1, 0, 0 }, 90), gait.quat({ 1, 0, 0 }, -90) },
    ["in a node that is upside down"] = { gait.quat({ 1, 0, 0 }, 180), gait.quat({ 1, 0, 0 }, 180) },
  } do
    it("has the ground of its vertices, " .. name, function()
      local inner, outer = table.unpack(case)
      local world = level_of({
        {
          name = "Land-heightfield",
          corners = surface(6, 4, function(i, j) return inner * hill(i, j) end),
          rotation = components(outer),
          translation = { 100, 5, 0 },
        },
      }, { scale = 3 })
      local land = world:find "Land"
      assert.same({ "heightfield", 7, 5 }, { land.shape, land.columns, land.rows })
      for i = 1, 5 do
        local point = (outer * (inner * hill(i, 1 + i % 3)) + { 100, 5, 0 }) * 3
        assert.near(point.y, top(world, point.x, point.z), 1e-3)
      end
    end)
  end

  it("has a hole where a vertex has been deleted", function()
    local corners = surface(6, 4, function(i, j) return not (i == 3 and j == 2) and hill(i, j) end)
    local world = level_of { { name = "Land-heightfield", corners = corners } }
    assert.is_nil(top(world, 0.2, 0.1))
    assert.is_not_nil(top(world, 1.2, 0.1))
  end)

  it("is ground to start on, in a level with no spawn", function()
    local folder <close>, file = write_level {
      {
        name = "Land-heightfield",
        corners = surface(20, 20, function(i, j) return vec(i, 50, j) end),
      },
    }
    local world = gait.load(file, { project = folder.path })
    world:step(30)
    assert.same({ "Land", true }, { world.player.ground_body.name, world.player.grounded })
  end)
end)

describe("a node that cannot have its shape", function()
  local lacking = surface(6, 4, hill)
  for _ = 1, 6 do
    table.remove(lacking, 6 * 8 + 1)
  end
  local function moved(i, j) return hill(i, j) + { i == 2 and j == 2 and 0.2 or 0, 0, 0 } end
  local folded = surface(6, 4, hill)
  table.move(
    surface(1, 1, function(i, j) return hill(i, j) + { 0, 1, 0 } end),
    1,
    6,
    #folded + 1,
    folded
  )

  for cause, node in pairs {
    ["flat"] = {
      name = "Bad-hull",
      corners = surface(2, 2, function(i, j) return vec(i, 0, j) end),
    },
    ["no triangles"] = { name = "Bad-hull" },
    ["out of line"] = { name = "Bad-heightfield", corners = surface(6, 4, moved) },
    ["equal squares"] = {
      name = "Bad-heightfield",
      corners = surface(6, 4, hill),
      scale = { 1, 1, 2 },
    },
    ["over another"] = { name = "Bad-heightfield", corners = folded },
    ["delete vertices instead"] = { name = "Bad-heightfield", corners = lacking },
    ["'one_way' needs"] = { name = "Bad-oneway-trigger" },
  } do
    it("is named, and nothing is added: " .. cause, function()
      local folder <close>, file =
        write_level { { name = "Floor", corners = cylinder() }, { name = "Zone-trigger" }, node }
      assert(folder)
      local world = gait.world {}
      local done, message = pcall(function() world:level { file = file } end)
      assert.same({ false, 0 }, { done, #world:bodies() })
      assert.matches("level_spec.lua:%d+: .*level.gltf: the node 'Bad%-.*': .*" .. cause, message)
    end)
  end
end)

describe("a trigger", function()
  it("has the shape that it is marked with", function()
    local world, level = level_of {
      { name = "Well-cylinder-trigger", corners = cylinder() },
      { name = "Moon-hull-pull=toward-gravity", corners = cylinder(), translation = { 9, 0, 0 } },
    }
    local well, moon = table.unpack(level.triggers)
    assert.same({ 0, "cylinder", "hull" }, { #level.bodies, well.shape, moon.shape })
    assert.is_nil(top(world, 0.9, 0.9, { triggers = true }))
    assert.near(0, moon.position:distance { 9, 0, 0 }, 1e-4)
  end)
end)

describe("one-way scenery", function()
  for _, node in ipairs {
    { name = "Ledge-oneway" },
    { name = "Ledge-one_way.001" },
    { name = "Ledge-One-Way-friction=2-plain" },
    { name = "Ledge - one way (2)" },
    { name = "Ledge-one_way=true" },
    { name = "Ledge", extras = { gait_one_way = true } },
    { name = "Ledge", extras = { gait_one_way = 1 } },
  } do
    it("is a body of its own: " .. json.encode(node), function()
      node.corners = cylinder()
      local _, level = level_of { { name = "Floor", corners = surface(2, 2, hill) }, node }
      local floor, ledge = table.unpack(level.bodies)
      assert.same({ false, true, 32 }, { floor.one_way, ledge.one_way, ledge.triangle_count })
    end)
  end

  it("passes the mark to its children, unless they refuse it", function()
    local world = level_of {
      { name = "Shelves-oneway", children = { 1, 2 } },
      { name = "High-hull", corners = cylinder() },
      { name = "Low-hull", corners = cylinder(), extras = { gait_one_way = false } },
    }
    assert.same({ true, false }, { world:find("High").one_way, world:find("Low").one_way })
  end)
end)

yard.describe(describe, pending, "an object that is marked with a mass", function()
  local function ground()
    return {
      name = "Ground",
      corners = surface(1, 1, function(i, j) return vec(i - 0.5, 0, j - 0.5) * 40 end),
    }
  end

  it("is a prop, with its children, and leaves no scenery behind", function()
    local folder <close>, file = write_level {
      ground(),
      {
        name = "Barrel-mass=30-plain.004",
        corners = cylinder(),
        translation = { 5, 3, 0 },
        children = { 2 },
      },
      { name = "Lid", corners = cylinder(), translation = { 0, 1.25, 0 }, scale = { 1, 0.25, 1 } },
      {
        name = "Ball-sphere",
        corners = cylinder(),
        translation = { -5, 3, 0 },
        extras = { gait_mass = 2, gait_restitution = 0.25 },
      },
    }
    local world = assert(folder) and gait.world {}
    local level = world:level { file = file }
    local barrel, ball = table.unpack(level.props)
    assert.same(
      { "Barrel", "hull", 30, true },
      { barrel.name, barrel.shape, barrel.mass, barrel.visible }
    )
    assert.same(
      { "sphere", 2, 0.25, true },
      { ball.shape, ball.mass, ball.restitution, ball.visible }
    )
    assert.is_userdata(barrel.model)
    assert.is_userdata(ball.model)
    assert.not_equal(barrel.model, ball.model)
    assert.same({ 1, 2 }, { #level.bodies, level.bodies[1].triangle_count })
    world:step(180)
    assert.near(2.5, top(world, 5, 0), 0.01)
    assert.near(1, ball.position.y, 0.01)
  end)

  it("is refused if it cannot be one, and the level adds nothing", function()
    for name, cause in pairs {
      ["Crate-mass=0-hull"] = "'mass' must be",
      ["Crate-mass=20.001"] = "may be the number that a copy is given",
      ["Crate-mass=5-trigger"] = "'mass' needs the node to be marked %-plain",
      ["Crate-mass=5-oneway"] = "'one_way' cannot have a 'mass'",
      ["Crate-mass=5-heightfield"] = "may be concave",
    } do
      local corners = name:find "heightfield" and surface(4, 4, hill) or cylinder()
      local folder <close>, file = write_level {
        ground(),
        { name = "Fine-mass=1-hull", corners = cylinder() },
        { name = name, corners = corners },
      }
      local world = gait.world {}
      local _, message = pcall(world.level, world, { file = file })
      assert.matches(cause, message)
      assert.matches(name, message, 1, true)
      assert.same({ {}, true }, { world:bodies(), folder ~= nil })
    end
  end)
end)
