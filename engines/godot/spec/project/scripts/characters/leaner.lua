return require("gait").character { movement = "adventure", abilities = { "align_to_ground" } }
