"""The owl habitat sample as its author would have it on paper."""

NAMES = """Stand age: young, mature, old
Past logging
Fire severity
Ground cover
Seed crop
Winter severity
Road density
Visitor numbers
Patch size: small, medium, large
Gap to next patch: short, medium, long
Rival owls
Canopy cover
Snag density
Prey abundance
Disturbance
Connectivity
Chick survival
Habitat suitability
Site occupied: yes, no
Owl heard on survey: yes, no"""
CAUSES = {  # a negative weight lowers
    "Canopy cover": {"Stand age": 3, "Past logging": -3},
    "Snag density": {"Stand age": 3, "Past logging": -3, "Fire severity": 1},
    "Prey abundance": {"Ground cover": 3, "Seed crop": 3},
    "Disturbance": {"Road density": 3, "Visitor numbers": 3},
    "Connectivity": {"Patch size": 3, "Gap to next patch": -3},
    "Chick survival": {"Prey abundance": 3, "Winter severity": -3},
    "Habitat suitability": {"Canopy cover": 3, "Snag density": 2, "Prey abundance": 2, "Disturbance": -3},
    "Site occupied": {"Habitat suitability": 6, "Connectivity": 3, "Rival owls": -3},
}
TYPED = {
    "Stand age": "0.4\t0.35\t0.25",
    "Past logging": "0.3\t0.4\t0.3",
    "Fire severity": "0.6\t0.3\t0.1",
    "Ground cover": "0.25\t0.5\t0.25",
    "Seed crop": "0.3\t0.5\t0.2",
    "Winter severity": "0.35\t0.45\t0.2",
    "Road density": "0.45\t0.35\t0.2",
    "Visitor numbers": "0.55\t0.3\t0.15",
    "Patch size": "0.5\t0.3\t0.2",
    "Gap to next patch": "0.3\t0.4\t0.3",
    "Rival owls": "0.4\t0.35\t0.25",
    "Owl heard on survey": "0.7\t0.3\n0.02\t0.98",
}
GROUPS = {
    "Forest": ("Stand age", "Past logging", "Fire severity", "Canopy cover", "Snag density"),
    "Food": ("Ground cover", "Seed crop", "Prey abundance"),
    "People": ("Road density", "Visitor numbers", "Disturbance"),
    "Landscape": ("Patch size", "Gap to next patch", "Connectivity"),
}
