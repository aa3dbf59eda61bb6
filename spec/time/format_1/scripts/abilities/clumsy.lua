return require("gait").ability { start = "manual", on_start = function() error "dropped" end }
