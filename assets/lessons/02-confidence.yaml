title: What does “with probability 1 − δ” mean?
summary: Draw hundreds of samples, count the failures, and catch two cheats.
steps:
  - page: coverage
    set: {samples: 500, n: 400, d: 5, delta: 0.3, bounds: holdout, cheats: []}
    ask: A hold-out bound at δ = 0.3 is computed on 500 samples. How often does it fall below the true risk?
    choices: [Never, On nearly 30% of them, On about 70% of them]
    answer: 2
    explain: >
      It fails on 26% of them. A bound is a random number, and δ limits the share of *samples* on which it is wrong.
      On any one sample it is simply right or wrong, and you cannot tell which.
    check:
      - round(100 * now("failed").mean()) == 26

  - page: coverage
    set: {samples: 500, n: 400, d: 5, delta: 0.3, bounds: holdout, cheats: []}
    ask: Maurer's PAC-Bayes bound gets the same allowance. How much of it will it use?
    choices: [None, About as much]
    answer: 1
    then: {bounds: [holdout, maurer]}
    explain: >
      It fails on none of the 500. It must hold for every posterior at once, also for those that no sensible
      learner would pick, and so it has room to spare for ours.
    check:
      - not now("failed", bound="maurer").any()

  - page: coverage
    set: {samples: 200, bounds: maurer, cheats: []}
    ask: Why not centre the prior on the fit itself? Then KL is 0. Take 100 rows and 50 features.
    choices: [It is tighter and still holds, It fails on nearly every sample]
    answer: 2
    then: {cheats: [peeking_prior, risk_alone]}
    explain: >
      The peeking prior fails on 199 of the 200 samples, nearly as badly as reporting the empirical risk.
      A prior must not depend on the rows that it is judged on.
    check:
      - now("failed", bound="peeking_prior").sum() == 199 and now("failed", bound="risk_alone").all()
