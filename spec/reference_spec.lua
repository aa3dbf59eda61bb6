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

  it("has a page for every shipped movement type, view and ability", function()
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

  it("replaces a table that is out of date", function()
    local page = "<!-- parameters: abilities/speed_change -->\nold\n<!-- end -->"
    assert.matches("| `multiplier` | `2` | 0 to 100 |", tables.fill(page), 1, true)
    assert.not_matches("\nold\n", tables.fill(page))
  end)
end)
