credits: Fitted on strengths compiled by Phoeuk and Kwon 2023 (doi:10.1155/2023/5076429),
  by Xie et al. 2020 (Journal of Cleaner Production) and in a table of blended cements
  of unstated origin, all through github.com/kevinharperr/concrete-mix-database.
coefficients:
  log_ceiling: 4.9151
  midpoint: -0.422
  binder_power: 1.6453
  water_power: 1.4185
  log_hydration_days: 0.4778
  hydration_shape: 0.4464
  hydration_delay_by_water: 1.1596
  recycled: -0.2363
  recycled_squared: -0.0099
  recycled_midpoint: 0.1731
  recycled_delay: 0.1393
  superplasticizer: -0.2437
  superplasticizer_midpoint: 0.6153
  sand: 0.0275
  sand_squared: -0.0446
  aggregate: -0.0958
  silica_fume_ceiling: 0.0256
  fly_ash_early: 0.4517
  fly_ash_late: 0.8914
  fly_ash_log_days: 3.7697
  fly_ash_saturation: 0.8726
  slag_early: 0.7633
  slag_late: 0.8777
  slag_log_days: 5.2692
  slag_saturation: 0.0877
  silica_fume_early: 0.9807
  silica_fume_late: 2.8084
  silica_fume_log_days: 2.2713
  silica_fume_saturation: 1.1609
  other_binder_early: 0.738
  other_binder_late: 0.4457
  other_binder_log_days: 3.4831
  other_binder_saturation: 1.1122
departures:
  slopes:
    level: 0.18
    water_binder: 0.04
    water: 0.04
    fly_ash: 0.04
    slag: 0.04
    silica_fume: 0.04
    other_binder: 0.04
    recycled: 0.04
    superplasticizer: 0.04
    sand: 0.04
    aggregate: 0.04
    strength: 0.04
    youth: 0.04
    first_days: 0.04
    old_age: 0.04
  lengths:
    water_binder: 1.5
    water: 1.5
    fly_ash: 1.5
    slag: 1.5
    silica_fume: 1.5
    other_binder: 1.5
    recycled: 1.5
    superplasticizer: 1.5
    sand: 1.5
    aggregate: 1.5
  bend: 0.08
  quirk: 0.04
  noise: 0.04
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
  - 56.7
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
  natural_aggregate: 536.0
  recycled_aggregate: 378.0
  age: 28.0
