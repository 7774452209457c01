title: What is a generalisation bound?
summary: From the errors on a sample to a promise about rows that nobody has seen.
steps:
  - page: anatomy
    set: {reveal: 6}
    ask: We fit a line to 80 noisy rows. On new rows, will it err more or less often than on its own?
    choices: [Less often, Just as often, More often]
    answer: 3
    explain: >
      It errs on 0.11 of its own rows and on 0.14 of new ones, since the line was chosen to suit the sample.
      Only the first number can be measured. A *bound* turns it into a promise about the second.
    check:
      - round(now("risk"), 2) == 0.11 and round(now("true_risk"), 2) == 0.14

  - set: {bounds: maurer}
    ask: Maurer's bound is computed from the sample alone. With ten times the rows, what happens to its gap above the true risk?
    choices: [It stays, It shrinks about threefold, It shrinks tenfold]
    answer: 2
    explain: >
      The gap falls from 0.11 to 0.04 between n = 800 and n = 8,000. That is the square root of ten, the usual
      pace of statistics. The true risk falls too, towards the label noise.
    check:
      - round(now("gap", n=800), 2) == 0.11 and round(now("gap", n=8000), 2) == 0.04
      - 2.5 < now("gap", n=800) / now("gap", n=8000) < 3.5
      - 0.1 < now("true_risk", n=8000) < now("true_risk", n=800)

  - set: {bounds: maurer, y_range: [0, 0.5]}
    ask: The promise may fail on one sample in twenty. What does it cost to make that one in a million?
    choices: [Very little, The gap doubles, The bound becomes useless]
    answer: 1
    then: {delta: 1e-6}
    explain: >
      At n = 8,000 the bound moves from 0.148 to 0.152. The failure probability δ enters only through ln(1/δ),
      so confidence is cheap.
    check:
      - round(was("mean", n=8000), 3) == 0.148 and round(now("mean", n=8000), 3) == 0.152

  - set: {bounds: maurer, y_range: [0, 0.5]}
    ask: Now give the classifier 50 features in place of 10. Which rises more at n = 8,000?
    choices: [The true risk, The gap above it]
    answer: 2
    then: {d: 50}
    explain: >
      The true risk rises by 0.02 and the gap by 0.04. With more freedom the learner could fit the sample by luck,
      and the bound charges for that freedom. This charge is the *complexity*.
    check:
      - round(now("true_risk", n=8000) - was("true_risk", n=8000), 2) == 0.02
      - round(now("gap", n=8000) - was("gap", n=8000), 2) == 0.04
