title: The best of many
summary: Learning is choosing, and the winner is partly lucky. The union bound pays for that.
part: From a coin to PAC-Bayes
needs: A coin's bias
remember: Choosing among M classifiers costs δ/M in the place of δ, so the margin grows only like √(ln M).
steps:
  - page: finite_classes
    set: {finite_view: best_of, classifiers: 1, hide: union}
    controls: [classifiers]
    intro: >
      A learner tries **M** classifiers on one sample, and keeps the one with the fewest errors. Here all have the true risk 0.3,
      and err independently. The winner reports its test-set bound, at δ = 0.05.
    ask: With M = 20, how often is that bound wrong?
    choices: [Still on 5% of samples, On more than half]
    answer: 2
    hint: It is wrong as soon as any one of the twenty is lucky.
    then: {classifiers: 20}
    explain: >
      It fails on 63% of samples. The bound was promised to a classifier that was fixed in advance, and the winner was chosen for its luck.
    check:
      - round(100 * now("test_set", chosen=True)) == 63
  - page: finite_classes
    set: {finite_view: best_of, hide: union}
    controls: [classifiers, delta]
    intro: >
      **The union bound.** The chance that any of several things happens is at most the sum of their chances. If M classifiers are
      listed in advance, and each bound fails with a small chance, then all of them hold at once, and so does the winner's.
    ask: What chance of failure may each of 20 bounds have, for a total of 0.05?
    number: 0.0025
    within: 0.0001
    hint: Share 0.05 equally among the twenty.
    then: {hide: []}
    explain: >
      With δ/M for each, the winner's bound fails on 4.2% of samples. The green curve stays under δ for any M.
    check:
      - round(100 * now("union", chosen=True), 1) == 4.2 and (now("union", classifiers=1000000) <= 0.05)
  - page: finite_classes
    set: {finite_view: occam, classifiers: 10, hide: [vc, kl, binomial]}
    controls: [classifiers]
    intro: >
      Now a real task: rows are points on a line, and each classifier is a *threshold* that says 1 to its right. Hoeffding's
      inequality gives the union bound a simple form: for all M at once, $R \le L + \sqrt{(\ln M + \ln(1/\delta))/2n}$.
    ask: Take a hundred times as many thresholds. How much wider is the margin above L?
    choices: [A hundred times, Ten times, Less than twice]
    answer: 3
    hint: M enters through its logarithm, under a root.
    then: {classifiers: 1000}
    explain: >
      It grows by little more than a third. That logarithm is why learning works: n rows can pay for exponentially many candidates.
    check:
      - 1.33 < (now("hoeffding") - now("risk")).mean() / (was("hoeffding") - was("risk")).mean() < 1.4
