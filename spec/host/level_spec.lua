local gait = require "gait"
local scratch = require "gait.spec.folder"
local shell = require "spec.shell"

describe("a model file played as a scene", function()
  local folder

  setup(function() folder = scratch() end)
  teardown(function() folder.remove() end)

  local function player_in(boxes)
    local world = gait.load(folder:write("level.obj", shell.obj_of(boxes)))
    local start = world.player.position
    world:step(10)
    assert.is_true(world.player.grounded)
    assert.is_true(world.player.position:distance(start) < 0.03)
    return world.player, world
  end

  it(
    "starts inside a room, and not on its roof",
    function()
      assert.is_near(0, player_in({ { -5, 0, -5, 5, 4, 5, inward = true } }).position.y, 0.03)
    end
  )

  it(
    "starts on a block, and not inside it",
    function() assert.is_near(4, player_in({ { -5, 0, -5, 5, 4, 5 } }).position.y, 0.03) end
  )

  it("keeps out from under a low roof and off a narrow ledge", function()
    local position = player_in({ { -9, -1, -4, 9, 0, 4 }, { -9, 1.5, -0.4, 9, 1.7, 0.4 } }).position
    assert.is_near(0, position.y, 0.03)
    assert.is_true(math.abs(position.z) > 0.4)
  end)

  it("faces along a corridor, far from the origin", function()
    local player = player_in { { 7000, 0, 5000, 7040, 3, 5003, inward = true } }
    assert.is_near(90, math.abs(player.yaw), 0.01)
  end)

  it("puts back a character that falls off", function()
    local player, world = player_in { { -5, -1, -5, 5, 0, 5 } }
    local start = player.position
    player:teleport { 50, 0, 0 }
    world:step(300)
    assert.is_true(player.position:distance(start) < 0.03)
  end)
end)
