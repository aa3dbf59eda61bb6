local Game = require "gait.tools.host.game"
local Screen = require "gait.tools.host.screen"
local gait = require "gait"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"

local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

describe("the picture", function()
  local screen, window, folder

  setup(function()
    screen = assert(Screen.open { width = 240, height = 135, off_screen = true })
    window, folder = screen.window, scratch()
  end)
  teardown(function()
    screen:close()
    folder.remove()
  end)

  --- A floor, and a capsule at `origin` with a camera behind it.
  local function yard(origin, options)
    origin = origin or gait.vec(0, 0, 0)
    local world = gait.world(options)
    world:box { center = origin + { 0, -0.5, 0 }, size = { 60, 1, 60 } }
    local hero = world:character { position = origin, color = GREEN, input_map = "default" }
    world:camera { character = hero, view = "adventure" }
    world:step()
    return world, hero
  end

  local function color_at(point) return gait.vec(window:pixel(window:project(point))) end
  local function is_mostly(color, channel)
    return color[channel] > 0.7 * (color.x + color.y + color.z)
  end

  local function all_pixels()
    local pixels = {}
    for y = 0, 134, 3 do
      for x = 0, 239, 3 do
        pixels[#pixels + 1] = gait.vec(window:pixel(x, y))
      end
    end
    return pixels
  end

  describe("between ticks", function()
    local game, world, hero

    local function frame()
      game:advance(1 / 144)
      screen:draw(world, game.alpha)
      return window:drawn_position(hero), window:eye()
    end

    before_each(function()
      screen.smooth = false
      local scene = folder:write("flat.obj", shell.obj_of { { -200, -1, -200, 200, 0, 200 } })
      game =
        Game.new(scene, { before_tick = function() screen:remember(world) end, report = error })
      world, hero = game.world, game.world.player
      hero:set_input { forward = 1 }
      world:step(180)
      for _ = 1, 3 do
        frame()
      end
    end)

    it("moves the body and the camera evenly at 144 frames a second", function()
      local body, eye = frame()
      for _ = 1, 36 do
        local next_body, next_eye = frame()
        assert.is_near(4 / 144, next_body:distance(body), 0.01 * 4 / 144)
        assert.is_near(4 / 144, next_eye:distance(eye), 0.01 * 4 / 144)
        body, eye = next_body, next_eye
      end
    end)

    it("keeps the end of a beam on a character that is running", function()
      local offset = gait.vec(1.5, 0, 0)
      world:beam {
        from = hero,
        from_offset = offset,
        to = hero,
        to_offset = offset + { 0, 1, 0 },
        width = 0.15,
        color = RED,
      }
      world:beam {
        from = hero,
        spline = { -offset, { -1.5, 0.5, 0 }, { -1, 1, 0 } },
        width = 0.15,
        color = BLUE,
      }
      hero.motor.speed, hero.motor.acceleration = 30, math.huge
      for _ = 1, 6 do
        local middle = frame() + { 0, 0.9, 0 }
        assert.is_true(is_mostly(color_at(middle + { 1.5, 0.5, 0 }), "x"))
        assert.is_true(is_mostly(color_at(middle + { -1.5, 0.5, 0 }), "z"))
      end
    end)

    it("shows nothing between the ends of a teleport", function()
      for _, inside_tick in ipairs { false, true } do
        local from = hero.position
        local to = from + gait.vec(from.x > 0 and -100 or 100, 0, 0)
        if inside_tick then
          local function update(self, character)
            character:teleport(to)
            character:stop(self)
          end
          hero:set_abilities { gait.ability { name = "leap", start = "manual", update = update } }
          hero:start "leap"
          screen:remember(world)
          world:step()
        else
          hero:teleport(to)
        end
        for _ = 1, 6 do
          local body, eye = frame()
          assert.is_true(body:distance(to) < 0.5)
          assert.is_true(math.min(eye:distance(to), eye:distance(from)) < 8)
        end
      end
    end)

    it("turns with the mouse in the very next frame, and evenly", function()
      hero:bind("look_x", { "mouse:x", scale = 0.1 })
      local start = select(3, frame()) * gait.vec(1, 0, 0)
      for count = 1, 12 do
        world:feed("mouse:x", 10)
        assert.is_near(count, (select(3, frame()) * gait.vec(1, 0, 0)):angle(start), 0.01)
      end
    end)
  end)

  it("follows the colour and visibility of a body, and its removal", function()
    local world = yard()
    local box = world:box { center = { 2.5, 1, -3 }, size = { 2, 2, 2 }, color = RED }
    local function seen()
      screen:draw(world, 1)
      return color_at(box.removed and { 2.5, 1, -3 } or box.position)
    end
    assert.is_true(is_mostly(seen(), "x"))
    box.color = BLUE
    assert.is_true(is_mostly(seen(), "z"))
    assert.is_true(is_mostly(color_at { 0, 0.5, 0 }, "y"))
    box.visible = false
    local floor = seen()
    assert.is_false(is_mostly(floor, "z"))
    box.visible = true
    box:remove()
    assert.equal(floor, seen())
  end)

  it("shows a model's materials, or once its file has gone, its bare triangles", function()
    folder:write("crate.mtl", "newmtl red\nKd 1 0 0\n")
    local crate = "mtllib crate.mtl\nusemtl red\n" .. shell.obj_of { { 1.5, 0, -4, 3.5, 2, -2 } }
    local function seen(options, is_removed)
      local world, path = yard(nil, options), folder:write("crate.obj", crate)
      screen:draw(world, 1)
      local empty = color_at { 2.5, 1.8, -2 }
      world:mesh { file = path }
      if is_removed then os.remove(path) end
      screen:draw(world, 1)
      assert.are_not.equal(empty, color_at { 2.5, 1.8, -2 })
      return color_at { 2.5, 1.8, -2 }
    end
    assert.is_true(is_mostly(seen {}, "x"))
    assert.is_false(is_mostly(seen({}, true), "x"))
    assert.is_true(is_mostly(seen({ keep_models = true }, true), "x"))
  end)

  it("shows what is behind glass, as far as the glass is clear", function()
    local function seen(opacity)
      local world = yard()
      world:box { center = { 2.5, 1, -6 }, size = { 6, 6, 1 }, color = BLUE }
      if opacity then
        folder:write("pane.mtl", "newmtl glass\nKd 1 0 0\nd " .. opacity)
        local pane = "mtllib pane.mtl\nusemtl glass\n" .. shell.obj_of { { 1, 0, -2.1, 4, 3, -2 } }
        world:mesh { file = folder:write("pane.obj", pane) }
      end
      screen:draw(world, 1)
      return color_at { 2.5, 1.8, -2 }
    end
    local bare, half, solid = seen(), seen(0.3), seen(1)
    assert.is_true(is_mostly(bare, "z") and is_mostly(solid, "x"))
    assert.equal(bare, seen(0))
    assert.is_true(half.x > 2 * bare.x and half.x < solid.x and half.z > 2 * solid.z)
  end)

  it("shows what is behind a trigger, tinted", function()
    local world = yard()
    world:box { center = { 0, 1, 0 }, size = { 2, 2, 2 }, trigger = true, color = RED }
    screen:draw(world, 1)
    local color = color_at { 0, 0.5, 0 }
    assert.is_true(color.x > 20 and color.y > color.x)
  end)

  it("casts shadows that leave with what cast them, however far the player goes", function()
    local world, hero = yard()
    local roof = world:box { center = { 0, 9, 0 }, size = { 5, 0.2, 5 }, moving = true }
    local function shade(z, roof_x)
      roof:teleport { roof_x, 4, z - 2.5 }
      screen:draw(world, 1)
      return color_at({ 2.5, 0, z - 3.5 }).x
    end
    for z = 0, -20, -1 do
      hero:teleport { 0, 0, z }
      world:step()
      assert.is_true(shade(z, 0) < 0.7 * shade(z, 15))
    end
    local lit = shade(-20, 15)
    world:box { center = { 0, 4, -22.5 }, size = { 5, 0.2, 5 } }
    assert.is_true(shade(-20, 15) < 0.7 * lit)
  end)

  it("is the same a thousand kilometres from the origin", function()
    screen:draw(yard(), 1)
    local near = all_pixels()
    screen:draw(yard(gait.vec(1e6, 0, -1e6)), 1)
    local differing = 0
    for index, pixel in ipairs(all_pixels()) do
      if pixel:distance(near[index]) > 4 then differing = differing + 1 end
    end
    -- The edge of the capsule's shadow may fall on other texels.
    assert.is_true(differing < #near / 200, differing)
  end)

  it("blends the pixels along an edge only when it is smooth", function()
    local world = yard()
    world:sphere { center = { 0, 3, -12 }, radius = 3, color = { 0, 0, 0 } }
    local function blended(smooth)
      screen.smooth = smooth
      screen:draw(world, 1)
      local count = 0
      for angle = 20, 160, 10 do
        local x, y = window:project { 0, 3, -12 }
        for radius = 15, 30 do
          local _, _, blue = window:pixel(
            x + radius * math.cos(math.rad(angle)),
            math.max(0, y - radius * math.sin(math.rad(angle)))
          )
          if blue > 40 and blue < 190 then count = count + 1 end
        end
      end
      return count
    end
    assert.equal(0, blended(false))
    assert.is_true(blended(true) > 3)
  end)

  it("draws a rig where it stands, and leaves it out of its own first-person view", function()
    local world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }
    local hero = world:character { "humanoid", color = GREEN }
    local camera = world:camera { character = hero, view = "adventure" }
    local function green_rows()
      world:step(60)
      screen:draw(world, 1)
      local rows = {}
      for y = 0, 134 do
        for x = 100, 140, 2 do
          local red, green, blue = window:pixel(x, y)
          if green > 60 and green > 3 * (red + blue) then rows[#rows + 1] = y end
        end
      end
      return rows
    end
    local rows = green_rows()
    local _, chest = window:project((hero:joint "chest"))
    assert.is_true(#rows > 20 and rows[1] < chest and chest < rows[#rows])
    camera:set_view "first_person"
    world:step(60)
    camera.pitch = -70
    assert.equal(0, #green_rows())
  end)

  it("is not spoilt when the collector closes another window", function()
    local world = yard()
    screen:draw(world, 1)
    local before = window:png()
    for _ = 1, 3 do
      Screen.open { width = 8, height = 8, off_screen = true }
      screen:draw(world, 1)
      for _ = 1, 10 do
        assert.is_true(before == window:png())
      end
      collectgarbage()
      assert.is_true(before == window:png())
    end
  end)

  it("draws rectangles, lines and text over the world", function()
    screen:draw(yard(), 1)
    window:clear(0x000000ff)
    window:rectangle(10, 10, 20, 20, 0xff0000ff)
    window:line(40, 10.5, 60, 10.5, 0x00ff00ff)
    window:text("█é█", 70, 10, 0x0000ffff, 20)
    window:world_line({ 0, 0, 0 }, { 0, 0, 100 }, 0xffffffff, 4)
    assert.same({ 255, 0, 0 }, { window:pixel(29, 29) })
    assert.same({ 0, 0, 0 }, { window:pixel(30, 29) })
    assert.same({ 0, 255, 0 }, { window:pixel(50, 10) })
    assert.same({ 0, 0, 255 }, { window:pixel(70 + 2.5 * window:letter_width(20), 20) })
    assert.same({ 255, 255, 255 }, { window:pixel(window:project { 0, 0, 0.3 }) })
  end)
end)
