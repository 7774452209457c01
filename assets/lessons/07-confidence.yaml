title: What does “with probability 1 − δ” mean?
summary: Draw hundreds of samples, count the failures, and catch two cheats.
part: What a bound promises
needs: A coin's bias, and From Occam to PAC-Bayes
remember: δ is a share of samples, and no belief about yours. It is kept only if the prior never saw the rows that are scored.
steps:
  - page: coverage
    set: {samples: 500, n: 400, d: 5, delta: 0.3, bounds: holdout, cheats: []}
    controls: [delta, samples]
    intro: >
      A **hold-out bound** fits a classifier to half of the rows, and takes its test-set bound on the other half. Each dot is one
      sample, and a dot under the diagonal is a failure.
    ask: A hold-out bound at δ = 0.3 is computed on 500 samples. How often does it fall below the true risk?
    choices: [Never, On nearly 30% of them, On about 70% of them]
    answer: 2
    hint: The test-set bound of the first lesson used nearly all of its δ.
    explain: >
      It fails on 26% of them. A bound is a random number, and δ limits the share of *samples* on which it is wrong.
      On any one sample it is simply right or wrong, and you cannot tell which.
    check:
      - round(100 * now("failed").mean()) == 26

  - page: coverage
    set: {samples: 500, n: 400, d: 5, delta: 0.3, bounds: holdout, cheats: []}
    controls: [delta]
    ask: Maurer's PAC-Bayes bound gets the same allowance. How much of it will it use?
    choices: [None, About as much]
    answer: 1
    hint: It holds for every posterior at once, and ours is only one.
    then: {bounds: [holdout, maurer]}
    explain: >
      It fails on none of the 500. It must hold for every posterior at once, also for those that no sensible
      learner would pick, and so it has room to spare for ours.
    check:
      - not now("failed", bound="maurer").any()

  - page: coverage
    set: {samples: 200, bounds: maurer, cheats: []}
    controls: [d]
    ask: Why not centre the prior on the fit itself? Then KL is 0. Take 100 rows and 50 features.
    choices: [It is tighter and still holds, It fails on nearly every sample]
    answer: 2
    hint: With 50 weights for 100 rows, the fit owes much to luck.
    then: {cheats: [peeking_prior, risk_alone]}
    explain: >
      The peeking prior fails on 199 of the 200 samples, nearly as badly as reporting the empirical risk.
      A prior must not depend on the rows that it is judged on.
    check:
      - now("failed", bound="peeking_prior").sum() == 199 and now("failed", bound="risk_alone").all()
