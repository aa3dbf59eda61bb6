return require("gait").character { movement = "rpg" }
