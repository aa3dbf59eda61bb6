local puppet = require "spec.animation.puppet"

describe("world:drawn_joints", function()
  local function crowd(count, threads)
    local world, characters = puppet.world { threads = threads }, {}
    for index = 1, count do
      characters[index] = world:character { "humanoid", position = { index, 0, 0 } }
      characters[index]:set_input("forward", index / count)
    end
    return world, characters
  end

  it("gives what each character's drawn_joint does, on any number of threads", function()
    local together, many = crowd(150, 2)
    local apart, each = crowd(150, 1)
    for _ = 1, 10 do
      together:step()
      apart:step()
      local positions, rotations = together:drawn_joints(many, "foot_l")
      for index, character in ipairs(each) do
        local position, rotation = character:drawn_joint "foot_l"
        assert(position == positions[index] and rotation == rotations[index])
      end
    end
    assert.equal(apart:hash(), together:hash())
  end)

  it("says what is wrong with a list", function()
    local world, characters = crowd(1)
    local hero = characters[1]
    local function fails(list, joint, message)
      assert.error_matches(function() world:drawn_joints(list, joint) end, message)
    end
    fails({ hero, hero }, "head", "listed twice")
    fails({ hero }, "haed", "did you mean 'head'")
    fails({ world:character {} }, "head", "no rig")
    fails(select(2, crowd(1)), "head", "another world")
    fails({ 1 }, "head", "character")
    assert.same({ {}, {} }, { world:drawn_joints({}, "head") })
  end)
end)
