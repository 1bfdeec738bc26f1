"""The quantiles of 95% and other intervals."""

from functools import cache

Z_95 = 1.96


@cache
def t_quantile(freedom: int, share: float) -> float:
    from scipy.special import stdtrit  # loads only for boards that need it

    return float(stdtrit(freedom, share))
