# What applies to every project unless its config/config.yaml or --config says otherwise.
seeds: [0, 1, 2]
models:
  - knn
  - svr
  - random_forest
  - extra_trees
  - xgboost
  - lightgbm
  - catboost
  - stacking
  - voting_nnls
  - gaussian_process
  - recommended

# The share of new results that a prediction interval should hold.
interval: 0.9

# Budgets count trials, never seconds, so a seed gives the same numbers on any number of cores.
budgets:
  smoke:
    space: standard
    trials: 2
    trials_by_model: {random_forest: 1, extra_trees: 1, catboost: 1}
    shap_rows: 30
    shap_background: 6
  standard:
    space: standard
    trials: 24
    trials_by_model: {knn: 60, svr: 60, xgboost: 80, random_forest: 10, extra_trees: 10, catboost: 60}
    shap_rows: 120
    shap_background: 16
  thorough:
    space: standard
    trials: 150
    trials_by_model: {random_forest: 40, extra_trees: 40}
    shap_rows: 400
    shap_background: 64
  paper:
    space: paper
    trials: 500
    warm_start: false
    prune: false
    multivariate: false
    shap_rows: 150
    shap_background: 32
