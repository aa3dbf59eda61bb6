local spec = require "gait.spec"

describe("the ability NAME", function()
  it("dashes on a press, and ends by itself", function()
    local hero = spec.character { abilities = { { "NAME", speed = 10 } } }
    spec.press(hero, "NAME")
    assert.is_active(hero, "NAME")
    assert.has_speed(hero, 10)
    spec.wait(hero, 1)
    assert.is_not_active(hero, "NAME")
  end)

  it("does not start in the air", function()
    local hero = spec.character({ abilities = { "NAME" } }, "empty")
    spec.press(hero, "NAME")
    assert.is_not_active(hero, "NAME")
  end)
end)
