"""How a game looks: the contract, and a screen for each of ours."""
