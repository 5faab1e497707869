# Written by `python -m mixlab.literature.fitting CORPUS.csv`.
# formula.py reads `coefficients`. `departures` are in log strength, by the terms of points.py.
credits: Fitted on strengths compiled by Phoeuk and Kwon 2023 (doi:10.1155/2023/5076429), by Xie et al.
  2020 (Journal of Cleaner Production) and in a table of blended cements of unstated origin, all through
  github.com/kevinharperr/concrete-mix-database.
coefficients:
  log_ceiling: 5.205
  midpoint: -0.6041
  binder_power: 1.382
  water_power: 1.339
  log_hydration_days: 0.8473
  hydration_shape: 0.3471
  setting_days: 0.5208
  hydration_delay_by_water: 1.556
  recycled: -0.1349
  recycled_squared: -0.03755
  recycled_delay: 0.09742
  superplasticizer: 0.07191
  sand: -0.02553
  sand_squared: -0.09751
  aggregate: -0.0172
  coarse_aggregate: -0.01812
  fly_ash_early: 0.5085
  fly_ash_late: 0.6466
  fly_ash_log_days: 3.982
  fly_ash_saturation: 0.882
  slag_early: 0.6616
  slag_late: 0.8826
  slag_log_days: 4.382
  slag_saturation: 0.1
  silica_fume_early: 0.2347
  silica_fume_late: 2.709
  silica_fume_log_days: 1.833
  silica_fume_saturation: 1.444
  other_binder_early: 0.6977
  other_binder_late: 0.7073
  other_binder_log_days: 2.269
  other_binder_saturation: 1.281
departures:
  parts:
    slopes:
      sds:
        level: 0.1282
        water_binder: 0.04069
        water: 0.07744
        fly_ash: 0.053
        slag: 0.05208
        silica_fume: 0.07835
        other_binder: 0.1259
        recycled: 0.03438
        superplasticizer: 0.0731
        sand: 0.04356
        aggregate: 0.0441
        binder: 0.03659
        additions: 0.04577
        any_superplasticizer: 0.06965
        first_recycled: 0.03986
        recycled_by_water_binder: 0.0284
        strength: 0.07717
        youth: 0.07753
        first_days: 0.5873
        old_age: 0.07192
        additions_by_youth: 0.05994
      together:
        level: 0.07264
        water_binder: -0.002115
        water: 0.01696
        fly_ash: -0.00434
        slag: 0.0111
        silica_fume: 0.002778
        other_binder: 0.006852
        recycled: 0.02614
        superplasticizer: 0.00821
        sand: -0.03078
        aggregate: 0.01073
        binder: 0.01115
        additions: 0.01698
        any_superplasticizer: 0.004335
        first_recycled: 0.02471
        recycled_by_water_binder: -0.01942
        strength: 0.0002704
        youth: 0.007078
        first_days: 0.002213
        old_age: 0.01601
        additions_by_youth: 0.01448
      growth:
        strength: -0.2802
    bend:
      sds:
        level: 0.07236
        youth: 0.06509
        old_age: 0.04189
      growth:
        strength: 0.1469
        recycled: 0.03985
        additions: -0.007147
      lengths:
        water_binder: 1.916
        water: 1.806
        fly_ash: 1.449
        slag: 1.411
        silica_fume: 1.468
        other_binder: 1.616
        recycled: 3.57
        superplasticizer: 1.423
        sand: 0.9745
        aggregate: 1.4
    bend_along_water_binder:
      sds:
        level: 0.02892
      growth:
        strength: -0.2021
      lengths:
        water_binder: 1.062
    bend_along_water:
      sds:
        level: 0.03549
      growth:
        strength: -0.2015
      lengths:
        water: 0.9576
    bend_along_additions:
      sds:
        level: 0.06448
      growth:
        strength: -0.1531
      lengths:
        fly_ash: 1.069
        slag: 0.9062
        silica_fume: 1.089
        other_binder: 0.9692
    bend_along_recycled:
      sds:
        level: 0.02254
      growth:
        strength: -0.1912
      lengths:
        recycled: 1.126
    quirk:
      sds:
        level: 0.03173
        youth: 0.009074
      growth:
        strength: -0.05928
        recycled: 0.2377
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
      level: 0.04027
      strange_age: 0.5
    growth:
      strength: -0.0925
      youth: 0.1384
widening:
  uncalibrated: 1.164
  calibrated: 1.332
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
