return require("gait").input_map { forward = { "key:w", "pad:lefty" }, jump = "key:space" }
