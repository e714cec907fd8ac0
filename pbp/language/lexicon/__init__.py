"""What words mean: their forms, the names of the cast, typos and a game's vocabulary."""
