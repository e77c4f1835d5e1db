"""The materials that several examples share."""

from modelling import Material

GRASS = Material("grass", "79a84b")
SOIL = Material("soil", "7a5a40")
STONE = Material("stone", "c9c5bc")
STEEL = Material("steel", "b9c0c7", roughness=0.45)
IRON = Material("iron", "343b44", roughness=0.5)
WOOD = Material("wood", "77533a")
LEAVES = Material("leaves", "4f9140")
NEEDLES = Material("needles", "2f6f48")
WHITE = Material("white", "f1ede4", roughness=0.6)
GLASS = Material("glass", "3f6584", roughness=0.25)
