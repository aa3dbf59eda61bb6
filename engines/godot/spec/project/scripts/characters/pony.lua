return require("gait").character { movement = "four_legged" }
