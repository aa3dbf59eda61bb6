local core = require "gait.core"
local files = require "gait.base.files"

--- The names of the shipped scripts in a folder, such as "views", in order.
return function(folder)
  return core.sorted_keys(files.scripts_in(files.join(files.home, "scripts/" .. folder), {}))
end
