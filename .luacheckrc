std = "lua54"
-- StyLua wraps code at 100, but not strings or comments.
max_line_length = 120
self = false

files["spec"] = { std = "+busted" }

-- A callback spells out the arguments that it is given, so that it can be copied and changed.
files["scripts"] = { unused_args = false }
files["scenes"] = { unused_args = false }
files["lua/gait/tools/templates"] = { unused_args = false, std = "+busted" }
files["examples"] = { unused_args = false }

-- Declarations of native functions have no bodies.
files["lua/gait/types"] = { unused = false }
files["lua/gait/types"].max_line_length = false
