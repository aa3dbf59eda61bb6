-- `gait new`: something that works, and a spec that shows it.
local KINDS = { "project", "mod", "movement", "ability", "view", "input", "scene" }

--- A name is also an action's and part of an event's, and a world limits the length of those.
local MAX_NAME_LENGTH = 40

local function declare(command)
  local kind
  command:argument("kind", "What to make."):choices(KINDS):action(function(options, key, value)
    kind, options[key] = value, value
  end)
  command
    :argument("name", "A project's new folder; anything else goes into the project in this folder.")
    :convert(function(name)
      local is_word = name:find "^[%a_][%w_-]*$" and #name <= MAX_NAME_LENGTH and name ~= "gait"
      if is_word or kind == "project" and name ~= "" then return name end
      local format =
        "a name is up to %d letters, digits, _ and -, starts with a letter, and is not gait: '%s'"
      return nil, format:format(MAX_NAME_LENGTH, name)
    end)
end

---@type gait.Command
return {
  summary = "Start a project, a mod or a script, with a passing spec.",
  examples = {
    "gait new project my_game # a new folder, ready to play",
    "gait new ability grapple # scripts/abilities/grapple.lua, and its spec",
  },
  declare = declare,
  run = function(options)
    local paths, message = require("gait.tools.scaffold").new(options.kind, options.name)
    if not paths then return nil, message end
    print(table.concat(paths, "\n"))
    return true
  end,
}
