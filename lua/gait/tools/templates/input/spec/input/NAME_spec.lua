local spec = require "gait.spec"

describe("the input map NAME", function()
  it("jumps on Return, and keeps the default's other controls", function()
    local hero = spec.character { abilities = { "jump" }, input_map = "NAME" }
    spec.hold(hero, { ["key:return"] = true, ["key:w"] = true }, 0.1)
    assert.is_active(hero, "jump")
    assert.has_input(hero, 0, 1)
  end)
end)
