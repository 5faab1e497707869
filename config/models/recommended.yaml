label: Recommended
estimator: mixlab.models.blend.Blend
inputs: table
settings:
  # Prior weights, which out-of-fold errors then adjust. 0 leaves a member out.
  members:
    gaussian_process: 0.4
    supple_process: 0.4
    boosted_trend: 0.2
  # The literature's law leads on few mixes, and has half that weight at this many. 0 leaves it out.
  law_mixes: 15
