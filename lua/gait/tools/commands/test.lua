-- `gait test`: busted, run within this program, which already has the module on its path.
local HELP = { ["-h"] = true, ["--help"] = true }

local declared

---@type gait.Command
return {
  summary = "Run the specs of the project in this folder, with busted.",
  examples = {
    "gait test # every spec under spec/",
    "gait test spec/abilities --filter dash # any arguments go to busted",
  },

  declare = function(command)
    declared = command:handle_options(false)
    command:argument("arguments", "For busted: files, folders and options."):args "*"
  end,

  run = function(options)
    if HELP[options.arguments[1]] then
      print(declared:get_help())
      return true
    end
    local found, compatibility = pcall(require, "busted.compatibility")
    if not found then
      return nil, "busted is not installed for Lua 5.4; Debian has it as lua-busted"
    end
    -- Busted would exit with the number of failures, which may be 2 or wrap round to 0.
    function compatibility.exit(code) os.exit(code == 0 and 0 or 1) end
    package.path = package.path .. ";./?.lua;./?/init.lua"
    _G.arg = { [0] = "busted", "--ignore-lua", table.unpack(options.arguments) }
    require "busted.runner" { standalone = false }
    return true
  end,
}
