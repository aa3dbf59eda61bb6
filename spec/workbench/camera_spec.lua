local WindowSession = require "spec.host.window_session"
local Ui = require "gait.tools.workbench.ui"
local yard = require "spec.workbench.yard"

describe("the workbench's display of a camera", function()
  local folder, session, world, camera

  before_each(function()
    local scene
    folder, scene = yard.new()
    session = WindowSession.open(scene, 960, 540)
    world, camera = session.world, session.world.player.camera
    session:press "f2"
  end)
  after_each(function()
    session:close()
    folder.remove()
  end)

  --- The box of each text in the next frames.
  local function texts()
    local boxes, ui = {}, session.bench.ui
    session:frames(2)
    function ui.text(_, box, text) boxes[(text:gsub("%s+", " "))] = box end
    session.loop:draw()
    ui.text = nil
    return boxes
  end

  local function has_color(point, color)
    local window = session.screen.window
    session.loop:draw()
    local red, green, blue = window:pixel(window:project(point))
    return math.abs(red - (color >> 24)) < 25
      and math.abs(green - (color >> 16 & 255)) < 25
      and math.abs(blue - (color >> 8 & 255)) < 25
  end

  it("names the view, the length of the arm and the zone", function()
    assert.is_table(texts()["camera adventure 4.0 m"])
    local view = { "combat", blend_time = 0 }
    world:box { name = "den", size = { 4, 4, 4 }, trigger = true, visible = false, view = view }
    world:step(5)
    assert.is_table(texts()["camera combat 2.5 m, in den"])
  end)

  it("numbers the targets, the best first, and marks and names the one that is taken", function()
    local near = world:character { name = "orc", position = { 1, 0, -4 } }
    world:character { position = { -3, 0, -9 } }
    local shown, top = texts(), near.position + near.up * near.height
    assert.is_true(shown["target 1"].x > shown["target 2"].x)
    assert.is_nil(shown["target 3"])
    assert.is_false(has_color(top, Ui.colors.amber))
    camera:lock_on(near)
    assert.is_table(texts()["camera adventure 4.0 m, on orc"])
    assert.is_true(has_color(top, Ui.colors.amber))
  end)

  it("draws the rail that the camera is on", function()
    local ahead = { 1, 1, -6 }
    session:frames(2)
    assert.is_false(has_color(ahead, Ui.colors.violet))
    camera:set_view { "rail", path = { { 1, 1, 5 }, { 1, 1, -10 } }, lead = -5, blend_time = 0 }
    session:frames(2)
    assert.is_true(has_color(ahead, Ui.colors.violet))
  end)
end)
