title: Hold a posterior
summary: Drag a posterior through a continuum of classifiers, and find the valley of its bound.
part: From a coin to PAC-Bayes
needs: From Occam to PAC-Bayes
remember: A good posterior is as wide, and as near to the prior, as the data allow. Only the posterior may move after you have looked.
steps:
  - page: playground
    controls: [w1, w2, sigma]
    intro: >
      A classifier is now a line (left), given by two weights, which are a point (right). Prior and posterior are Gaussian clouds of such
      points. The posterior's standard deviation is **σ**.
    ask: Drag the red posterior, by its dot and its square, until the bound is under 0.3.
    goal: {of: value, below: 0.3}
    hint: Head for the darkest green, and then make the cloud a little narrower.
    then: {w1: 1.2, w2: 0.6, sigma: 0.35}
    explain: >
      Here the lines fit the rows, and the cloud still overlaps the prior. Nothing was sampled or held out: L and KL are enough.
    check:
      - now("value") < 0.3 and now("true_risk") < now("value")
  - page: playground
    set: {w1: 1.2, w2: 0.6, sigma: 0.35}
    controls: [sigma]
    ask: Move far out and shrink the cloud, so that it is nearly one line. Does the bound improve?
    choices: [It improves, It gets worse]
    answer: 2
    hint: L can fall only a little further. What about KL?
    then: {w1: 3.6, w2: 1.8, sigma: 0.05}
    explain: >
      L hardly falls, and KL soars. A single line among a continuum has an infinite KL, so the blur is what makes the bound possible.
    check:
      - 0 < was("risk", kind="row") - now("risk", kind="row") < 0.03
      - now("kl", kind="row") > 5 * was("kl", kind="row") and now("value") > was("value")
  - page: playground
    set: {w1: 3, w2: 1.5, sigma: 1}
    controls: [prior_w1, prior_w2]
    ask: Then why not move the prior onto the posterior, so that KL is 0?
    choices: [That is a tighter bound, That is no bound at all]
    answer: 2
    hint: When did the theorem say that the prior is chosen?
    then: {prior_w1: 3, prior_w2: 1.5}
    explain: >
      The number falls, but the prior now depends on the rows. It is the best of many again, with nobody paying for the choice.
    check:
      - now("kl") == 0 and now("value") < now("honest") == was("value")
