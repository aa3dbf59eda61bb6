local WindowSession = require "spec.host.window_session"

describe("the workbench", function()
  it("draws a path once one has been asked for", function()
    local session = WindowSession.open("playground", 960, 540)
    finally(function() session:close() end)
    local window, hero = session.screen.window, session.world.player
    session:frames(10)
    session:press "f5"
    session:press "f2"
    local goal = hero.position + { 1, 0, -3 }
    local function is_amber_at_goal()
      session.loop:draw()
      local red, green, blue = window:pixel(window:project(goal + { 0, 0.04, 0 }))
      return red > 240 and green > 180 and blue < 120
    end
    assert.is_false(is_amber_at_goal())
    assert.truthy(hero:path_to(goal))
    assert.is_true(is_amber_at_goal())
  end)
end)
