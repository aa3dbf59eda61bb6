-- A program that embeds Gait may have set a locale with a decimal comma.
local shell = require "spec.shell"
local spec = require "gait.spec"

local FILES = {
  ["locale/numbers"] = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n',
  ["locale/letters"] = "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n",
  ["scenes/slab.obj"] = "o slab-friction=0.25\nv -9.5 0 -9.5\nv -9.5 0 +9.5\nv 95e-1 0 0\nf 1 2 3\n",
  ["scenes/main.lua"] = [[
    return require("gait").scene {
      state = { text = "" },
      setup = function(world)
        world:level { file = "slab.obj" }
        world:character { "humanoid", name = "hero", speed = 2.5, rig = "humanoid" }
      end,
      update = function(self) self.text = ("%s %.2f %s"):format(0.5, 1.25, tonumber "1,5") .. 2.5 end,
    }]],
  ["play.lua"] = [[
    local folder, locale = ...
    assert(os.setlocale(locale, "numeric"))
    local gait, tuning = require "gait", require "gait.tuning"
    local world = gait.load(folder .. "/scenes/main.lua", { tuning = folder .. "/" .. locale .. ".lua" })
    local hero, slab = world:find "hero", world:bodies()[1]
    tuning.set(hero.motor, "step_height", 0.125)
    tuning.set(hero.motor, "rotation_speed", 0.1 + 0.2)
    assert(tuning.save(world))
    hero:set_input { forward = 1 }
    world:step(30)
    local least = slab:bounds()
    print(0.5, world.scene.text, least.x == -9.5, slab.friction == 0.25, world:hash())]],
}

describe("a locale with a decimal comma", function()
  it("changes nothing that is read, written or played, and is left in place", function()
    local folder <close> = spec.folder(FILES)
    local locales = folder.path .. "/locale"
    -- It complains of all that the definition leaves out, and makes the locale nonetheless.
    local numbers, letters = locales .. "/numbers", locales .. "/letters"
    shell.run { "localedef", "--force", "-f", letters, "-i", numbers, locales .. "/comma" }
    local function play(locale)
      local script = folder.path .. "/play.lua"
      local out =
        shell.must { "env", "LOCPATH=" .. locales, "./dev", "lua", script, folder.path, locale }
      return out, shell.read(("%s/%s.lua"):format(folder.path, locale))
    end
    local plain, plain_tuning = play "C"
    local comma, comma_tuning = play "comma"
    assert.matches("^0%.5\t0%.5 1%.25 nil2%.5\ttrue\ttrue\t%x+$", plain)
    assert.equal("0,5" .. plain:sub(4), comma)
    assert.matches("step_height = 0.125,", plain_tuning, 1, true)
    assert.equal(plain_tuning, comma_tuning)
  end)
end)
