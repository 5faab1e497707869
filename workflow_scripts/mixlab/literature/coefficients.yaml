# Written by `python -m mixlab.literature.fitting CORPUS.csv`.
# formula.py reads `coefficients`. `departures` are in log strength, by the terms of points.py.
credits: Fitted on strengths compiled by Phoeuk and Kwon 2023 (doi:10.1155/2023/5076429), by Xie et al.
  2020 (Journal of Cleaner Production) and in a table of blended cements of unstated origin, all through
  github.com/kevinharperr/concrete-mix-database.
coefficients:
  log_ceiling: 5.206
  midpoint: -0.5677
  binder_power: 1.414
  water_power: 1.353
  log_hydration_days: 0.8489
  hydration_shape: 0.3237
  setting_days: 0.487
  hydration_delay_by_water: 1.543
  recycled: -0.1369
  recycled_squared: -0.03875
  recycled_delay: 0.08951
  superplasticizer: 0.07319
  sand: -0.02415
  sand_squared: -0.09637
  aggregate: -0.01678
  coarse_aggregate: -0.0184
  fly_ash_early: 0.4817
  fly_ash_late: 0.6466
  fly_ash_log_days: 3.806
  fly_ash_saturation: 0.904
  slag_early: 0.662
  slag_late: 0.825
  slag_log_days: 4.324
  slag_saturation: 0.1
  silica_fume_early: 0.2118
  silica_fume_late: 2.747
  silica_fume_log_days: 1.888
  silica_fume_saturation: 1.419
  other_binder_early: 0.6768
  other_binder_late: 0.7405
  other_binder_log_days: 2.253
  other_binder_saturation: 1.318
departures:
  parts:
    slopes:
      sds:
        level: 0.1327
        water_binder: 0.04011
        water: 0.07598
        fly_ash: 0.05346
        slag: 0.05205
        silica_fume: 0.07795
        other_binder: 0.1217
        recycled: 0.03599
        superplasticizer: 0.0731
        sand: 0.04321
        aggregate: 0.04426
        binder: 0.03611
        additions: 0.04679
        any_superplasticizer: 0.0701
        first_recycled: 0.04037
        recycled_by_water_binder: 0.02795
        strength: 0.08077
        youth: 0.0983
        first_days: 0.2712
        old_age: 0.06565
        additions_by_youth: 0.05316
      together:
        level: 0.0596
        water_binder: -0.0009935
        water: 0.01953
        fly_ash: -0.002674
        slag: 0.01092
        silica_fume: 0.004286
        other_binder: 0.006854
        recycled: 0.02215
        superplasticizer: 0.008341
        sand: -0.0304
        aggregate: 0.008652
        binder: 0.01186
        additions: 0.01946
        any_superplasticizer: 0.003606
        first_recycled: 0.02375
        recycled_by_water_binder: -0.02169
        strength: 0.002607
        youth: 0.02751
        first_days: 0.004334
        old_age: 0.0357
        additions_by_youth: 0.01791
      growth:
        strength: -0.2823
    bend:
      sds:
        level: 0.0716
        youth: 0.06344
        old_age: 0.04137
      growth:
        strength: 0.1528
        recycled: 0.041
        additions: -0.0001521
      lengths:
        water_binder: 1.913
        water: 1.799
        fly_ash: 1.45
        slag: 1.439
        silica_fume: 1.47
        other_binder: 1.624
        recycled: 3.593
        superplasticizer: 1.393
        sand: 0.9782
        aggregate: 1.409
    bend_along_water_binder:
      sds:
        level: 0.02876
      growth:
        strength: -0.2028
      lengths:
        water_binder: 1.062
    bend_along_water:
      sds:
        level: 0.03507
      growth:
        strength: -0.2022
      lengths:
        water: 0.9636
    bend_along_additions:
      sds:
        level: 0.06328
      growth:
        strength: -0.1581
      lengths:
        fly_ash: 1.059
        slag: 0.914
        silica_fume: 1.088
        other_binder: 0.9711
    bend_along_recycled:
      sds:
        level: 0.02259
      growth:
        strength: -0.1924
      lengths:
        recycled: 1.129
    quirk:
      sds:
        level: 0.03152
        youth: 0.00871
      growth:
        strength: -0.06008
        recycled: 0.2384
      lengths:
        water_binder: 0.02
        water: 0.02
        fly_ash: 0.02
        slag: 0.02
        silica_fume: 0.02
        other_binder: 0.02
        recycled: 0.02
        superplasticizer: 0.02
        sand: 0.02
        aggregate: 0.02
    outside:
      sds:
        strange_mix: 0.35
      lengths:
        water_binder: 2.0
        water: 2.0
        fly_ash: 2.0
        slag: 2.0
        silica_fume: 2.0
        other_binder: 2.0
        recycled: 2.0
        superplasticizer: 2.0
        sand: 2.0
        aggregate: 2.0
  scatter:
    sds:
      level: 0.04034
      strange_age: 0.5
    growth:
      strength: -0.1159
      youth: 0.1366
widening:
  uncalibrated: 1.196
  calibrated: 1.329
ranges:
  cement:
  - 140.0
  - 553.1
  fly_ash:
  - 0.0
  - 304.5
  slag:
  - 0.0
  - 247.0
  silica_fume:
  - 0.0
  - 56.75
  other_binder:
  - 0.0
  - 126.0
  water:
  - 110.2
  - 277.0
  superplasticizer:
  - 0.0
  - 15.0
  fine_aggregate:
  - 301.0
  - 950.4
  natural_aggregate:
  - 0.0
  - 1361.0
  recycled_aggregate:
  - 0.0
  - 1280.0
  age:
  - 1.0
  - 180.0
typical:
  cement: 343.0
  fly_ash: 0.0
  slag: 0.0
  silica_fume: 0.0
  other_binder: 0.0
  water: 181.5
  superplasticizer: 0.0
  fine_aggregate: 685.0
  natural_aggregate: 1044.0
  recycled_aggregate: 0.0
  age: 28.0
