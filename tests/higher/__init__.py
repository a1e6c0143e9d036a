"""A fifth game, which the tests add with no edit to the product. docs/adding-a-game.md walks through it."""
