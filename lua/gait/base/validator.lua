-- What decoded data has to look like before the library relies on it. A hash shows that bytes are
-- as they were written, but not that Gait wrote them.
local core = require "gait.core"
local data = require "gait.base.data"
local schema = require "gait.base.schema"

local validator = {}

--- Returns nothing if the value will do, and otherwise the way to the fault: ".timers.a must be ...".
---@alias gait.Validator fun(value: any): string?

local NOT_A_TABLE = " must be a table"

local function of_type(name)
  return function(value) return type(value) ~= name and " must be a " .. name or nil end
end

validator.BOOLEAN, validator.STRING, validator.TABLE =
  of_type "boolean", of_type "string", of_type "table"

---@type gait.Validator
function validator.ANY() end

---@type gait.Validator
function validator.NUMBER(value)
  if type(value) ~= "number" or value - value ~= 0 then return " must be a finite number" end
end

---@type gait.Validator
function validator.INTEGER(value)
  if math.type(value) ~= "integer" then return " must be a whole number" end
end

---@type gait.Validator
function validator.VEC(value)
  if core.type(value) ~= "vec" then return " must be a vector" end
end

---@type gait.Validator
function validator.QUAT(value)
  if core.type(value) ~= "quat" then return " must be a rotation" end
end

--- Nil and false will do too.
---@param inner gait.Validator
---@return gait.Validator
function validator.maybe(inner)
  return function(value) return value and inner(value) or nil end
end

--- A table with these fields. Any others are ones that the library no longer reads.
---@param fields table<any, gait.Validator>
---@return gait.Validator
function validator.record(fields)
  local keys = core.sorted_keys(fields)
  return function(value)
    if type(value) ~= "table" then return NOT_A_TABLE end
    for index = 1, #keys do
      local key = keys[index]
      local fault = fields[key](value[key])
      if fault then return ("." .. key) .. fault end
    end
  end
end

--- A table whose fields, where it has them, are as declared.
---@param declarations table<any, gait.Declaration>
---@return gait.Validator
function validator.options(declarations)
  local fields = {}
  for key, declaration in next, declarations do
    fields[key] = validator.maybe(function(value)
      local _, error_text = schema.accept(declaration, value)
      return error_text and " " .. error_text
    end)
  end
  return validator.record(fields)
end

--- A value of the form `inner` that also passes a test.
---@param inner gait.Validator
---@param wanted string what it must then do
---@param test fun(value: any): any
---@return gait.Validator
function validator.such_that(inner, wanted, test)
  return function(value) return inner(value) or not test(value) and " must " .. wanted or nil end
end

---@param keys gait.Validator
---@param items gait.Validator
---@return gait.Validator
function validator.map(keys, items)
  return function(value)
    if type(value) ~= "table" then return NOT_A_TABLE end
    for key, item in next, value do
      local fault = keys(key)
      if fault then return " has a key that" .. fault end
      fault = items(item)
      if fault then return ("." .. tostring(key)) .. fault end
    end
  end
end

---@param items gait.Validator
---@return gait.Validator
function validator.list(items)
  local each = validator.map(validator.INTEGER, items)
  return function(value) return not data.is_list(value) and " must be a list" or each(value) end
end

return validator
