return require("gait").character { movement = "adventure", abilities = { "jump", "fall" } }
