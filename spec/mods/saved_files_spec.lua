-- Projects as editors and other systems really save them.
local project = require "spec.mods.project"

local function walker(body)
  return { ["scripts/characters/walker.lua"] = project.script("character", body) }
end

describe("a project's files", function()
  it("have a mistake shown at its line, whatever ends their lines", function()
    for _, ending in ipairs { "\n", "\r\n", "\r" } do
      local files = walker "\nspeed = 3,\n\nsped = 4"
      local path, text = next(files)
      files[path] = "\xEF\xBB\xBF" .. text:gsub("\n", ending)
      assert.matches("walker.lua:5: unknown key 'sped'", project.refusal(files))
    end
  end)

  it("are told of a curly quote or a no-break space that has been pasted in", function()
    for _, body in ipairs { "movement = “adventure”", "speed =\u{A0}3" } do
      assert.matches(
        "walker.lua:2: .*curly quote, a no%-break space",
        project.refusal(walker(body))
      )
    end
  end)

  it("count as its tuning and its mods in any letter case", function()
    local folder <close> = project.new {
      ["Gait-Tuning.LUA"] = "return { motor = { step_height = 0.125 } }",
      ["Mods/quick/mod.json"] = project.manifest "quick",
      ["Mods/quick/mod.lua"] = project.script("mod", "set = { motor = { speed = 9 } }"),
    }
    local _, hero = project.load(folder)
    assert.same({ 0.125, 9 }, { hero.motor.step_height, hero.motor.speed })
  end)
end)
