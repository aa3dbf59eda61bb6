-- Capsules, cylinders, hulls and height fields in the window, the workbench and the commands.
local Profiler = require "gait.world.profiler"
local Screen = require "gait.tools.host.screen"
local data = require "gait.base.data"
local gait = require "gait"
local samples = require "spec.shapes.samples"
local shell = require "spec.shell"
local spec = require "gait.spec"
local wireframe = require "gait.tools.workbench.wireframe"

local vec = gait.vec
local RED, WIDTH, HEIGHT = { 1, 0, 0 }, 160, 90
local SHAPES = { "capsule", "cylinder", "hull", "heightfield" }

local function add(world, shape, keys)
  return world[shape](world, data.merge(samples.unit(shape), keys))
end

describe("the window", function()
  local screen

  setup(function()
    screen = assert(Screen.open { width = WIDTH, height = HEIGHT, off_screen = true })
    screen.smooth = false
  end)
  teardown(function() screen:close() end)

  local function watch(world, position, pitch)
    local viewer = world:character { position = position, motor = { use_gravity = false } }
    world:camera { character = viewer, view = "first_person", pitch = pitch }
    world:step()
  end

  local function is_red(x, y)
    local red, _, blue = screen.window:pixel(x, y)
    return red > 1.2 * blue
  end

  --- Compares the picture with rays through points of a plane ahead of the eye. Gives how many hit.
  local function expect_as_it_collides(world, body)
    screen:draw(world, 1)
    local eye, rotation = screen.window:eye()
    local hits = 0
    local function is_hit(x, y)
      return (world:raycast(eye, rotation * vec(x, y, -1), nil, { triggers = true }) or {}).body
        == body
    end
    for y = -0.4, 0.4, 0.025 do
      for x = -0.7, 0.7, 0.025 do
        local hit, is_clear = is_hit(x, y), true
        for _, way in ipairs { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } } do
          is_clear = is_clear and is_hit(x + 0.02 * way[1], y + 0.02 * way[2]) == hit
        end
        if is_clear then
          assert.equal(hit, is_red(screen.window:project(eye + rotation * vec(x, y, -1))))
          hits = hits + (hit and 1 or 0)
        end
      end
    end
    return hits
  end

  for _, shape in ipairs(SHAPES) do
    it("draws a " .. shape .. " where it collides", function()
      local world = gait.world {}
      local body = add(world, shape, { color = RED, rotation = gait.quat({ 1, 0, 0.5 }, 40) })
      watch(world, { 0, -0.5, 5 }, -10)
      assert.is_true(expect_as_it_collides(world, body) > 50)
    end)
  end

  for _, shape in ipairs { "box", "capsule", "cylinder" } do
    it("follows the size of a " .. shape, function()
      local world = gait.world {}
      local body = add(world, shape, { color = RED })
      watch(world, { 0, -1.5, 7 }, 0)
      local before = expect_as_it_collides(world, body)
      body.size = { 3, 5, 3 }
      assert.is_true(expect_as_it_collides(world, body) > 2 * before)
    end)
  end

  it("leaves out a field's holes", function()
    local world = gait.world {}
    local heights = samples.heights(
      70,
      50,
      function(x, z) return (math.abs(x - 32) > 2 or math.abs(z - 32) > 2) and 0 end
    )
    local land = world:heightfield { heights = heights, columns = 70, color = RED }
    watch(world, { 32, 12, 42 }, -55)
    assert.is_true(expect_as_it_collides(world, land) > 1000)
    assert.is_false(is_red(screen.window:project(vec(32, 0, 32))))
  end)

  it("shows no crack where a field's detail changes", function()
    local world = gait.world {}
    local heights = samples.heights(420, 300, function(x, z) return (x + z) % 2 * -3 end)
    world:heightfield { heights = heights, columns = 420, color = RED }
    watch(world, { 200, 20, 296 }, -40)
    screen:draw(world, 1)
    for y = select(2, screen.window:project(vec(200, 0, 170))) // 1, HEIGHT // 2 do
      for x = 0, WIDTH - 1 do
        assert.is_true(is_red(x, y))
      end
    end
  end)
end)

describe("the workbench", function()
  for _, shape in ipairs { "box", "sphere", table.unpack(SHAPES) } do
    it("outlines a " .. shape .. " with lines that end on its surface", function()
      local world, lines = gait.world {}, 0
      local body = add(world, shape, { rotation = gait.quat({ 1, 2, 3 }, 50) })
      local window = {}
      function window.world_line(_, ...)
        for _, point in ipairs { (...), (select(2, ...)) } do
          assert.near(-0.01, world:overlap_sphere(point, 0.01)[1].distance, 1e-3)
        end
        lines = lines + 1
      end
      wireframe.body(window, body, body:to_world { 0.5, 1, 0.5 }, 0)
      assert.is_true(lines >= 6)
    end)
  end

  it("is told of a box cast, with its box", function()
    local world = spec.world()
    local profiler, turn = Profiler.new(world), gait.quat({ 0, 1, 0 }, 30)
    profiler:switch(true)
    world:boxcast({ 0, 5, 0 }, { 2, 4, 6 }, turn, { 0, -1, 0 })
    local mark = profiler.marks[1]
    assert.same(
      { "cast", true, vec(1, 2, 3), turn },
      { mark.kind, mark.found, mark.half_size, mark.rotation }
    )
    assert.near(2, mark.to.y, 1e-3)
  end)
end)

describe("gait inspect", function()
  it("describes a height map, or says what is wrong with it", function()
    local folder <close> = spec.folder {
      ["Land.PNG"] = samples.png { { 13107, 13107, 13107 }, { 13107, 13107, 65535 } },
      ["coarse.png"] = samples.png({ { 1, 2 }, { 3, 4 } }, { bits = 8 }),
    }
    assert.same({
      code = 0,
      out = "Land.PNG\nsamples    3 x 2\nheights    10 to 50 m\ntriangles  4 of 4\n",
      err = "",
    }, shell.gait(folder.path, "inspect", "Land.PNG", "--scale", "50"))
    local result = shell.gait(folder.path, "inspect", "coarse.png")
    assert.equal(1, result.code)
    assert.matches("^gait: coarse.png: it is 8%-bit", result.err)
  end)
end)

describe("gait check", function()
  it("finds a character that starts inside a shape, and the line of a bad shape", function()
    local scene = [[
return require("gait").scene {
  setup = function(world)
    world:cylinder { radius = 3, height = 9 }
    world:character { name = "hero" }
    world:heightfield {
      position = { 20, 0, 0 },
      heights = { { 0, 0 }, { 0, 0 } },
    }
  end,
}]]
    local folder <close> = spec.folder { ["scenes/main.lua"] = scene }
    assert.matches("main.lua:4: .*inside a solid cylinder", shell.gait(folder.path, "check").out)
    folder:write("scenes/main.lua", (scene:gsub("{ 0, 0 } }", "{ 0 } }")))
    assert.matches("main.lua:7: .*ragged", shell.gait(folder.path, "check").out)
  end)
end)
