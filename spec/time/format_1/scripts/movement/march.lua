return require("gait").movement { state = { steps = 0 } }
