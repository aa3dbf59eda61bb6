local assert = require "luassert"

--- As assert.error_matches, which strips the file and line from a message before it looks.
return function(run, ...)
  local done, message = pcall(run)
  assert.is_false(done, "it did not fail")
  local pattern, start, plain = ...
  assert.matches(pattern, message, start or 1, plain or false)
end
