local core = require "gait.core"
local gait = require "gait"
local powers = require "gait.authoring.sandbox.powers"
local spec = require "gait.spec"

--- Runs source with `^` as a function that writes down its operands, so that grouping shows.
local function grouping(source)
  local marks = {}
  local function term(text) return setmetatable({ text }, marks) end
  local function shown(value) return getmetatable(value) == marks and value[1] or tostring(value) end
  local function binary(sign)
    return function(a, b) return term(("(%s%s%s)"):format(shown(a), sign, shown(b))) end
  end
  marks.__mul, marks.__concat, marks.__index = binary "*", binary "..", binary "."
  marks.__unm = function(a) return term("-" .. shown(a)) end
  marks.__len = function(a) return term("#" .. shown(a)) end
  marks.__call = function(a) return term(shown(a) .. "()") end
  local function run(text, environment)
    setmetatable(environment, { __index = function(_, name) return term(name) end })
    return shown(assert(load(text, "=source", "t", environment))(term "vararg"))
  end
  local rewritten = run(powers.rewrite(source), { [powers.NAME] = binary "^" })
  marks.__pow = binary "^"
  return rewritten, run(source, {})
end

describe("the ^ operator in a script", function()
  it("groups as Lua's does", function()
    for _, source in ipairs {
      "return a ^ b ^ c * d",
      "return -a ^ -b ^ #c .. d",
      "return a ^ 2 ^ b",
      "return a.b[c ^ d]:e 'x' ^ f.g(h) [[y]] * i",
      "return(a * b)^(c)^1e-3*0x1p-2^...",
      "return a--[==[ ] ^ ]] ]==]^ -- ^ '\n.5",
      "local x = a ^ b y = x ^ c return y",
      "local x = a ^ 3 (f)() return x",
      "local x = a ^ b ::label:: return x ^ c",
      "return a['\\'^'] ^ b[\"\\\\\"] * c ^ 0xe and f ^ g",
    } do
      assert.equal(grouping(source))
    end
  end)

  it(
    "is left alone in strings and comments, and in a square",
    function() assert.is_nil(powers.rewrite "return x ^ 2, '^', [[a ^ b]] -- a ^ b") end
  )

  it("gives the bits of math.pow, where the system's differ", function()
    local base = 1
    while base < 2 and base ^ 0.37 == core.exact.pow(base, 0.37) do
      base = base + 0x1p-20
    end
    local folder <close> = spec.folder {
      ["scenes/main.lua"] = ([[
        local squared = setmetatable({}, { __pow = function(_, exponent) return exponent end })
        return require("gait").scene { state = { results = { %a ^ 0.37, "2" ^ 3, squared ^ 7 } } }
      ]]):format(base),
    }
    local results = gait.load(folder.path .. "/scenes/main.lua").scene.results
    assert.is_true(base < 2)
    assert.same({ core.exact.pow(base, 0.37), 8.0, 7 }, results)
  end)

  it("reports a bad operand at the script's own line", function()
    local folder <close> = spec.folder { ["scenes/main.lua"] = "local a\n\nreturn 2 ^ a" }
    local _, message = pcall(gait.load, folder.path .. "/scenes/main.lua")
    assert.matches("main.lua:3: attempt to perform arithmetic on a nil value", message)
  end)
end)
