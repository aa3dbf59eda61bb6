local assert = require "luassert"

--- As assert.error_matches, but the pattern also sees the file and line that a message starts with.
return function(run, ...)
  local done, message = pcall(run)
  assert.is_false(done, "it did not fail")
  local pattern, start, plain = ...
  assert.matches(pattern, message, start or 1, plain or false)
end
