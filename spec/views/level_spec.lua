local gait = require "gait"
local json = require "dkjson"
local spec = require "gait.spec"

local GROUND = "o Ground\nv -40 0 -40\nv -40 0 40\nv 40 0 0\nf -3 -2 -1\n"
local CORNERS = ("<fffffffff"):pack(-9, 0, -9, -9, 0, 9, 9, 0, 0)

--- A triangle whose bounds are a box of 8 m about { x, 2, 0 }.
local function zone(name, x)
  return ("o %s\nv %g -2 -4\nv %g 6 -4\nv %g 6 4\nf -3 -2 -1\n"):format(name, x - 4, x + 4, x + 4)
end

local PLACES = "o Tower-viewpoint\nv 2 4 4\nv 4 6 4\nv 4 6 6\nf -3 -2 -1\n"
  .. "o Track-spline\nv -30 3 6\nv 30 3 6\nl -2 -1\n"

local function camera_in(world, position)
  local camera = world:camera { character = world:character { position = position } }
  world:step(2)
  return camera
end

local function load(name, text, options)
  local folder <close> = spec.folder { [name] = text, ["a.bin"] = CORNERS }
  local world = gait.world()
  options = options or {}
  options.file = folder.path .. "/" .. name
  world:level(options)
  return world
end

describe("a camera zone in a level file", function()
  it("names a view, a viewpoint or a spline, with a blend and a priority", function()
    local text = GROUND
      .. zone("Maze-view=top_down-blend=2-trigger", -20)
      .. zone("Gate-camera=tower-priority=2-trigger", 0)
      .. zone("Gorge-Camera=Track-trigger.001", -6)
      .. PLACES
    local world = load("a.obj", (text:gsub("\n", "\r\n")))
    local maze = camera_in(world, { -20, 0, 0 })
    assert.same({ "top_down", 2, "Maze" }, { maze.view.name, maze.view.blend_time, maze.zone.name })
    assert.is_near(0, camera_in(world, { -3, 0, 0 }).position:distance { 3, 5, 5 }, 1e-4)
    assert.is_near(0, camera_in(world, { -8, 0, 0 }).position:distance { -8, 3, 6 }, 1e-3)
  end)

  it("goes where the level is put, at its scale", function()
    local text = GROUND .. zone("Gate-camera=Tower-trigger", 0) .. PLACES
    local world = load("a.obj", text, { position = { 100, 0, 0 }, scale = 2 })
    assert.is_near(0, camera_in(world, { 100, 0, 0 }).position:distance { 106, 10, 10 }, 1e-4)
  end)

  it("takes custom properties, and any parameter of its view", function()
    local extras = { gait = "trigger", gait_camera = "Tower", gait_view_field_of_view = 30 }
    local world = load(
      "a.gltf",
      json.encode {
        asset = { version = "2.0" },
        meshes = { { primitives = { { attributes = { POSITION = 0 } } } } },
        accessors = { { bufferView = 0, componentType = 5126, count = 3, type = "VEC3" } },
        bufferViews = { { buffer = 0, byteLength = 36 } },
        buffers = { { uri = "a.bin", byteLength = 36 } },
        nodes = {
          { name = "Ground", mesh = 0 },
          { name = "Gate", scale = { 9, 9, 9 }, extras = extras },
          { name = "Tower-viewpoint", translation = { 1, 5, 7 } },
        },
      }
    )
    local camera = camera_in(world, { 0, 0, 0 })
    assert.is_near(0, camera.position:distance { 1, 5, 7 }, 1e-4)
    assert.equal(30, camera.field_of_view)
  end)

  it("is an error that names the object when it is wrong", function()
    for name, cause in pairs {
      ["Gate-camera=Towr-trigger"] = "did you mean 'tower'",
      ["Gate-view=topdown-trigger"] = "did you mean 'top_down'",
      ["Gate-view=top_down-plain"] = "-trigger too",
      ["Gate-priority=2-trigger"] = "a 'view' or a 'camera'",
      ["Gate-view=combat-camera=Tower-trigger"] = "'position'",
    } do
      local _, message = pcall(load, "a.obj", GROUND .. zone(name, 0) .. PLACES)
      assert.matches(name, message, 1, true)
      assert.matches(cause, message, 1, true)
    end
  end)

  it("blends to a viewpoint that is moved in play", function()
    local text = GROUND .. zone("Gate-camera=Tower-trigger", 0) .. PLACES
    local folder <close> = spec.folder {
      ["scenes/a.obj"] = text,
      ["scenes/main.lua"] = [[return require("gait").scene { setup = function(world)
        world:level { file = "a.obj" }
        world:camera { character = world:character { input_map = "default" } }
      end }]],
    }
    local world = gait.load(folder.path .. "/scenes/main.lua")
    world:step(5)
    folder:write("scenes/a.obj", (text:gsub("v 2 4 4", "v -10 4 4")))
    assert(world:reload())
    world:step(5)
    assert.is_true(world.player.camera.position.x > 2)
    world:step(240)
    assert.is_near(0, world.player.camera.position:distance { -3, 5, 5 }, 1e-4)
  end)
end)
