title: When the variance helps
summary: Empirical Bernstein bounds, from one mean to regression.
steps:
  - page: mean_and_variance
    set: {scalar_y: width}
    ask: A loss has mean 0.3 and a tenth of a coin's variance. Is a bound that measures the variance tighter than kl?
    choices: [Always, Never, Only at large n]
    answer: 3
    explain: >
      It must first pay for estimating the variance, which makes it the looser one at n = 20. At n = 10,000 its width is
      under half that of kl, which knows only the mean.
    check:
      - now("empirical_bernstein", n=20) > now("kl", n=20)
      - now("empirical_bernstein", n=10000) - now("estimate", n=10000) < (now("kl", n=10000) - now("estimate", n=10000)) / 2

  - set: {bounds: [maurer, tolstikhin_seldin]}
    ask: Tolstikhin and Seldin carry that idea into PAC-Bayes. Does it beat Maurer's kl bound on our classifier?
    choices: [At large n, At no n]
    answer: 2
    explain: >
      A 0-1 loss *is* a coin: its variance is fixed by its mean, and kl uses that already. There is nothing to
      gain from measuring it, and still a price to pay.
    check:
      - (now("mean", bound="tolstikhin_seldin") > now("mean", bound="maurer")).all()

  - page: regression
    ask: And in regression, where the absolute loss takes any value between 0 and 1?
    choices: [It overtakes kl as n grows, It still never wins]
    answer: 1
    explain: >
      The loss has variance 0.011, where a coin with the same mean would have 0.17. At n = 10,000 that is worth
      0.227 against 0.241.
    check:
      - round(now("variance", n=10000), 3) == 0.011 and round(now("risk", n=10000) * (1 - now("risk", n=10000)), 2) == 0.17
      - round(now("mean", bound="tolstikhin_seldin", n=10000), 3) == 0.227
      - round(now("mean", bound="maurer", n=10000), 3) == 0.241
      - now("mean", bound="tolstikhin_seldin", n=200) > now("mean", bound="maurer", n=200)
