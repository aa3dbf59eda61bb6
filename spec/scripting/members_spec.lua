local core = require "gait.core"
local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

describe("a method", function()
  it("that is called with a dot says to use a colon", function()
    for _, kind in ipairs { "character", "body", "camera" } do
      for name, member in pairs(core.members[kind]) do
        if type(member) == "function" then
          local _, message = pcall(member, "jump", "jump")
          assert.matches("with a colon", message, 1, true, kind .. ":" .. name)
        end
      end
    end
  end)

  it("refuses a body or a character from another world", function()
    local hero, world = spec.character()
    local elsewhere = gait.world()
    local UP = { 0, 1, 0 }
    for _, stranger in ipairs { elsewhere:box {}, elsewhere:character {} } do
      fails(function() hero:attach(stranger) end, "another world")
      fails(function() hero:point_on(stranger, 0, 0, 0) end, "another world")
      fails(function() hero:offset_to(stranger, 0, 0, 0) end, "another world")
      fails(function() world:raycast(UP, UP, 1, { ignore = stranger }) end, "another world")
    end
  end)
end)

describe("character:axes", function()
  it("reads two actions at once", function()
    local hero = spec.character()
    hero:set_input { turn = 0.25, aim = -2 }
    assert.same({ 0.25, -2 }, { hero:axes("turn", "aim") })
    fails(function() hero:axes("turn", "ami") end, "did you mean 'aim'")
  end)
end)
