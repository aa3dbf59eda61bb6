local core = require "gait.core"
local gait = require "gait"
local spec = require "gait.spec"
local writer = require "spec.fbx.writer"

local vec = gait.vec
local ORDERS = { [0] = "XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX" }
local AXES = { X = 1, Y = 2, Z = 3 }

local function assert_near(expected, actual, tolerance)
  local difference = expected - actual
  local distance = math.max(math.abs(difference.x), math.abs(difference.y), math.abs(difference.z))
  assert(distance < (tolerance or 1e-4), ("expected %s, got %s"):format(expected, actual))
end

--- `sign` is -1 for the inverse.
local function turned(point, angles, order, sign)
  local parts = { point:unpack() }
  for axis in (sign < 0 and order:reverse() or order):gmatch "." do
    local u, v = AXES[axis] % 3 + 1, (AXES[axis] + 1) % 3 + 1
    local radians = math.rad(angles[AXES[axis]]) * sign
    local sin, cos = math.sin(radians), math.cos(radians)
    parts[u], parts[v] = cos * parts[u] - sin * parts[v], sin * parts[u] + cos * parts[v]
  end
  return vec(table.unpack(parts))
end

local function scaled(point, by) return vec(point.x * by[1], point.y * by[2], point.z * by[3]) end

--- A point of a node in its parent's frame, a step at a time as FBX defines it.
local function in_parent(node, point)
  local function get(name) return vec(table.unpack(node[name])) end
  point = scaled(point - get "ScalingPivot", node["Lcl Scaling"]) + get "ScalingPivot"
  point = turned(point + get "ScalingOffset" - get "RotationPivot", node.PostRotation, "XYZ", -1)
  point = turned(point, node["Lcl Rotation"], ORDERS[node.RotationOrder], 1)
  point = turned(point, node.PreRotation, "XYZ", 1)
  return point + get "RotationPivot" + get "RotationOffset" + get "Lcl Translation"
end

local function random_node()
  local function three(limit)
    return { math.random(-limit, limit), math.random(-limit, limit), math.random(-limit, limit) }
  end
  local function scale() return math.random(2, 6) / 4 * (math.random(4) == 1 and -1 or 1) end
  local node = { RotationActive = 1, RotationOrder = math.random(0, 5) }
  for _, name in ipairs {
    "Lcl Translation",
    "Lcl Rotation",
    "PreRotation",
    "PostRotation",
    "RotationPivot",
    "RotationOffset",
    "ScalingPivot",
    "ScalingOffset",
    "GeometricTranslation",
    "GeometricRotation",
  } do
    node[name] = three(math.random(3) == 1 and 0 or 100)
  end
  node["Lcl Scaling"] = { scale(), scale(), scale() }
  node.GeometricScaling = { scale(), scale(), scale() }
  return node
end

local function bounds_of_cube(place)
  local min, max = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for corner = 0, 7 do
    local point = place(vec(corner & 1, corner >> 1 & 1, corner >> 2) * 100 - vec(50, 50, 50))
    for axis, value in ipairs { point:unpack() } do
      min[axis], max[axis] = math.min(min[axis], value), math.max(max[axis], value)
    end
  end
  return vec(table.unpack(min)), vec(table.unpack(max))
end

describe("an FBX file", function()
  local folder
  before_each(function() folder = spec.folder() end)
  after_each(function() folder.remove() end)

  it("places meshes and children by its pivots, offsets and rotations", function()
    math.randomseed(1)
    for trial = 1, 25 do
      local outer, inner, file = random_node(), random_node(), writer.new()
      local mesh = file:cube("Inner", inner, file:node("Outer", outer))
      file:node("Door-spawn", { ["Lcl Translation"] = { 100, 20, 30 } }, mesh)
      local path = file:save(folder, trial .. ".fbx")
      local function in_world(point) return in_parent(outer, in_parent(inner, point)) / 100 end

      local level = gait.world {}:level { file = path }
      assert_near(in_world(vec(100, 20, 30)), level.spawns.door.position)
      local min, max = bounds_of_cube(function(corner)
        corner = turned(scaled(corner, inner.GeometricScaling), inner.GeometricRotation, "XYZ", 1)
        return in_world(corner + vec(table.unpack(inner.GeometricTranslation)))
      end)
      local facts = core.describe_model(assert(core.load_model(path)))
      assert_near(min, facts.min)
      assert_near(max, facts.max)
    end
  end)

  it("animates a node about its pivots, and keeps the axes that have no curve", function()
    math.randomseed(2)
    for trial = 1, 25 do
      local arm, file = random_node(), writer.new()
      local node = file:node("Arm", arm, (file:cube "Body"))
      file:node("Hand", { ["Lcl Translation"] = { 50, 0, 0 } }, node)
      file:clip("swing", {
        { node, "Lcl Translation", "Z", 0, 150 },
        { node, "Lcl Rotation", "Y", -30, 90 },
      })
      local world = spec.world()
      local hero = world:character {
        rig = { file = file:save(folder, trial .. ".fbx"), yaw = 180 },
        animator = gait.animator { states = { { "swing", "swing" } } },
      }
      world:step(20)
      arm["Lcl Translation"][3], arm["Lcl Rotation"][2] = 50, 10
      assert_near(in_parent(arm, vec(50, 0, 0)) / 100, hero:joint "Hand" - hero.position, 2e-3)
    end
  end)

  it("ignores pre-rotations and rotation orders that are not active", function()
    local file = writer.new()
    local arm = file:cube(
      "Arm",
      { PreRotation = { 0, 0, 45 }, RotationOrder = 5, ["Lcl Rotation"] = { 90, 90, 0 } }
    )
    file:node("Tip-spawn", { ["Lcl Translation"] = { 100, 0, 0 } }, arm)
    assert_near(
      vec(0, 0, -1),
      gait.world {}:level({ file = file:save(folder) }).spawns.tip.position
    )
  end)

  local Z_UP = { UpAxis = 2, FrontAxis = 1, FrontAxisSign = -1 }
  for name, case in pairs {
    ["centimetres"] = { {}, at = { 500, 300, -200 }, scale = { 1, 2, 3 } },
    ["inches"] = {
      { UnitScaleFactor = 2.54 },
      at = { 500 / 2.54, 300 / 2.54, -200 / 2.54 },
      scale = { 1, 2, 3 },
    },
    ["Z up"] = { Z_UP, at = { 500, 200, 300 }, scale = { 1, 3, 2 } },
    ["left-handed axes"] = { { FrontAxisSign = -1 }, at = { 500, 300, 200 }, scale = { 1, 2, 3 } },
    ["Y up, from a tool with Z up"] = {
      { OriginalUpAxis = 2 },
      at = { 500, 300, -200 },
      scale = { 1, 3, 2 },
      pre_rotation = { -90, 0, 0 },
    },
  } do
    it("gives an empty its size and direction in " .. name, function()
      local file = writer.new(case[1])
      file:cube "Floor"
      file:node("Room-gravity", {
        ["Lcl Translation"] = case.at,
        ["Lcl Scaling"] = case.scale,
        RotationActive = 1,
        PreRotation = case.pre_rotation,
      })
      local room = gait.world {}:level({ file = file:save(folder) }).triggers[1]
      assert_near(vec(5, 3, -2), room.position)
      assert_near(vec(2, 4, 6), room.size)
      assert_near(vec(0, -1, 0), room.surface.pull)
    end)
  end
end)
