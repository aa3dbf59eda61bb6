local files = require "gait.base.files"
local tables = require "docs.tables"

describe("the manual", function()
  local documented, stale = {}, {}

  setup(function()
    for path, page in pairs(tables.pages()) do
      if tables.fill(page, documented) ~= page then stale[#stale + 1] = path end
    end
  end)

  it(
    "has parameter tables that match the declarations",
    function() assert.same({}, stale, "run ./dev docs") end
  )

  it("has an entry for every shipped movement type, view and ability", function()
    local missing = {}
    for _, subject in ipairs(tables.subjects()) do
      if not documented[subject] then missing[#missing + 1] = subject end
    end
    assert.same(
      {},
      missing,
      "each needs <!-- parameters: FOLDER/NAME --> and <!-- end --> on a page"
    )
  end)

  it("has a summary of each of them, and help for each parameter", function()
    for _, subject in ipairs(tables.subjects()) do
      local definition = tables.definition(subject)
      assert.is_string(definition.source.summary, subject .. " has no summary")
      for name, declaration in pairs(definition.params) do
        assert.is_string(declaration.help, ("%s has no help for %s"):format(subject, name))
      end
    end
  end)

  it("names every member that the types give a world or a handle", function()
    local text = files.read_source "docs/api.md" .. files.read_source "docs/motor.md"
    local types = files.read_source "lua/gait/types/world.lua"
      .. "\n"
      .. files.read_source "lua/gait/types/character.lua"
      .. "\n"
    local missing = {}
    for _, class in ipairs { "World", "Body", "Character", "Camera" } do
      for name in types:match("@class gait%." .. class .. "\n(.-)\n\n"):gmatch "@field ([%w_]+)" do
        if not text:find("[`:]" .. name .. "%f[^%w_]") then
          missing[#missing + 1] = class .. "." .. name
        end
      end
    end
    assert.same({}, missing)
  end)

  it("names every option that a command's help has", function()
    local text = ""
    for _, page in ipairs { "commands", "check", "models" } do
      text = text .. files.read_source(("docs/%s.md"):format(page))
    end
    for name, command in pairs(select(2, require("gait.tools.command_line").parser())) do
      for option in command:get_usage():gmatch "%-%-[%w-]+" do
        assert(text:find(option, 1, true), ("gait %s %s is not in the manual"):format(name, option))
      end
    end
  end)

  it("gives of a script that is like another only what differs", function()
    local text =
      tables.fill "<!-- parameters: views/top_down like views/adventure -->\n<!-- end -->"
    assert.matches(
      "parameters of `adventure`, with `distance = 16`, `float_time = 0.2`.",
      text,
      1,
      true
    )
    assert.matches("| `pitch` |", text, 1, true)
    assert.not_matches("min_zoom", text)
  end)

  it("replaces a table that is out of date", function()
    local page = "<!-- parameters: abilities/speed_change -->\nold\n<!-- end -->"
    assert.matches("| `multiplier` | `2` | 0 to 100 |", tables.fill(page), 1, true)
    assert.not_matches("\nold\n", tables.fill(page))
  end)
end)
