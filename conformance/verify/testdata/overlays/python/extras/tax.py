RATE: int = 2
