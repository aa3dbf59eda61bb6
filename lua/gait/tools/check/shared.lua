-- Whether a character's scripts agree with the `shared` fields that its file declares.
local Findings = require "gait.tools.check.findings"
local core = require "gait.core"
local data = require "gait.base.data"
local files = require "gait.base.files"
local schema = require "gait.base.schema"

local function check_defaults(subject, instance, fields)
  local definition = instance.script.definition
  for name, default in data.sorted(definition.shared) do
    -- A default of false stands for "nothing yet", whatever the type.
    local mismatch = fields[name] and default and select(2, schema.accept(fields[name], default))
    if mismatch then
      local format = "%s declares the shared field '%s', which for this character %s"
      local place = Findings.place_of({ definition.origin, subject.origins[1] }, name)
      subject.findings:add("warning", place, format, instance.name, name, mismatch)
    end
  end
end

local function check_names(subject, path, known)
  local number = 0
  for line in string.gmatch(files.read_source(path) or "", "([^\n]*)\n?") do
    number = number + 1
    for name in line:gsub("%-%-.*", ""):gmatch "%f[%w_]character%.shared%.([%a_][%w_]*)" do
      if known[name] == nil then
        local format = "neither the character nor its abilities declare the shared field '%s'%s"
        local place = { file = path, line = number }
        subject.findings:add("warning", place, format, name, core.suggest(name, known))
      end
    end
  end
end

---@param subject gait.Subject
return function(subject)
  local parts = core.archetype(subject.character.handle).parts
  for _, instance in ipairs(parts.shared_fields and subject:scripts() or data.EMPTY) do
    local path = instance.script.path
    check_defaults(subject, instance, parts.shared_fields)
    if path and not files.is_shipped(path) then check_names(subject, path, parts.shared) end
  end
end
