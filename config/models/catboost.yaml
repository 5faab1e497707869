label: CatBoost
estimator: catboost.CatBoostRegressor
settings: {thread_count: 1, verbose: false, allow_writing_files: false}
explainer: tree
start:
  - {iterations: 800, depth: 4, learning_rate: 0.13, bagging_temperature: 1.5, rsm: 0.55, border_count: 120, feature_border_type: GreedyLogSum, random_strength: 4.8, l2_leaf_reg: 2.0}
  - {iterations: 1000, depth: 3, learning_rate: 0.19, bagging_temperature: 0.5, rsm: 0.4, border_count: 90, feature_border_type: UniformAndQuantiles, random_strength: 2.0, l2_leaf_reg: 25.0}
  - {iterations: 1000, depth: 3, learning_rate: 0.12, bagging_temperature: 1.0, rsm: 0.3, border_count: 60, feature_border_type: UniformAndQuantiles, random_strength: 2.5, l2_leaf_reg: 3.0}
  - {iterations: 800, depth: 3, learning_rate: 0.27, bagging_temperature: 1.0, rsm: 0.5, border_count: 95, feature_border_type: GreedyLogSum, random_strength: 2.0, l2_leaf_reg: 17.0}
spaces:
  standard:
    iterations: {low: 600, high: 1200, log: true}
    depth: {low: 3, high: 5, log: true}
    learning_rate: {low: 0.07, high: 0.3, log: true}
    bootstrap_type: [Bayesian] # it weighs rows; a sample of a small table can come out empty
    bagging_temperature: {low: 0.3, high: 2.0, log: true}
    rsm: {low: 0.3, high: 0.65}
    border_count: {low: 40, high: 160, log: true}
    feature_border_type: [GreedyLogSum, UniformAndQuantiles]
    random_strength: {low: 0.7, high: 6.0, log: true}
    l2_leaf_reg: {low: 1.5, high: 30.0, log: true}
  paper:
    iterations: {low: 10, high: 400}
    depth: {low: 1, high: 16}
    learning_rate: {low: 0.01, high: 0.5}
    l2_leaf_reg: {low: 0.1, high: 10.0}
    border_count: {low: 32, high: 255}
