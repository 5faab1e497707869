label: XGBoost
estimator: xgboost.XGBRegressor
settings: {n_jobs: 1}
explainer: tree
start:
  - {n_estimators: 500, max_depth: 3, learning_rate: 0.13, subsample: 0.85, colsample_bytree: 0.8, colsample_bynode: 0.7, min_child_weight: 1, reg_lambda: 8.0}
  - {n_estimators: 500, max_depth: 4, learning_rate: 0.07, subsample: 0.55, colsample_bytree: 0.75, colsample_bynode: 0.7, min_child_weight: 5, reg_lambda: 2.0}
  - {n_estimators: 500, max_depth: 5, learning_rate: 0.15, subsample: 0.6, colsample_bytree: 0.95, colsample_bynode: 0.6, min_child_weight: 7, reg_lambda: 15.0}
  - {n_estimators: 400, max_depth: 3, learning_rate: 0.23, subsample: 0.8, colsample_bytree: 1.0, colsample_bynode: 1.0, min_child_weight: 2, reg_lambda: 4.5}
  - {n_estimators: 450, max_depth: 9, learning_rate: 0.2, subsample: 0.5, colsample_bytree: 1.0, colsample_bynode: 0.65, min_child_weight: 2, reg_lambda: 55.0}
spaces:
  standard:
    n_estimators: {low: 300, high: 700, log: true}
    max_depth: {low: 3, high: 10, log: true}
    learning_rate: {low: 0.04, high: 0.35, log: true}
    subsample: {low: 0.45, high: 0.95}
    colsample_bytree: {low: 0.6, high: 1.0}
    colsample_bynode: {low: 0.5, high: 1.0}
    min_child_weight: {low: 1, high: 12, log: true}
    reg_lambda: {low: 1.0, high: 60.0, log: true}
  paper:
    n_estimators: {low: 100, high: 1000}
    max_depth: {low: 1, high: 50}
    learning_rate: {low: 0.01, high: 0.5}
    subsample: {low: 0.6, high: 1.0}
    colsample_bytree: {low: 0.6, high: 1.0}
    reg_alpha: {low: 0.0, high: 10.0}
    reg_lambda: {low: 0.0, high: 10.0}
    min_child_weight: {low: 1, high: 10}
    gamma: {low: 0.0, high: 5.0}
