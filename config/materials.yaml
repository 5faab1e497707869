# What `mixlab design` knows about each ingredient. A project changes any of it under `materials:`
# in its config/config.yaml.
#
#   density  kg/m3. The defaults are the typical values that docs/decisions.md lists.
#   co2      kg CO2e per kg, cradle to gate. Generic: use your suppliers' declarations if you can.
#   price    per kg, in any one currency. None is given here.
#
# [1] A. S. Bhullar, 2026, github.com/abhitejj/low-carbon-concrete-optimization,
#     scripts/run_constrained_optimization.py, economic allocation. A course project, not reviewed.
# [2] UK Government greenhouse gas conversion factors 2026, Material use, Construction, Aggregates
#     (row 19_500_5000_15_1), as quoted at second hand; not checked against the original file.
#
# No source was found for silica fume, and `other_binder` may be anything from limestone to
# metakaolin. An ingredient without a factor counts as much as cement, and the design says so.

cement: {co2: 0.84} # [1]
fly_ash: {co2: 0.015} # [1]
slag: {co2: 0.06} # [1]
silica_fume: {}
other_binder: {}
water: {co2: 0.0005} # [1]
superplasticizer: {co2: 1.69} # [1], polycarboxylate
fine_aggregate: {co2: 0.0078} # [2], primary material
natural_aggregate: {co2: 0.0078} # [2], primary material
recycled_aggregate: {co2: 0.0032} # [2], closed-loop source
