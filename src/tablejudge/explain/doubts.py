"""Doubts in a player's words, for any question that weighs them."""

from collections.abc import Sequence

from tablejudge.explain.findings import Short, percent
from tablejudge.uncertainty.confidence import FIRM, Confidence, say_remedy

TOO_CLOSE = "Too close to call"


def is_unsure(share: float | None) -> bool:
    return share is not None and share < FIRM


def how_likely(verdict: str, share: float) -> str:
    return f"{verdict} as measured, but only {percent(share, FIRM)} likely"


def short_if_unsure(said: Short, verdict: str, sure: Confidence | None) -> Short:
    """`said`, unless the verdict is not firm: then how likely it is, and what would settle it."""
    if sure is None or sure.is_firm:
        return said
    headline = f"{TOO_CLOSE}: {how_likely(verdict, sure.share)}."
    return said | {"headline": headline, "doubt": say_remedy(sure.remedy)}


def reasons_with_confidence(
    reasons: Sequence[str], verdict: str, sure: Confidence | None
) -> tuple[str, ...]:
    if sure is None:
        return tuple(reasons)
    first, *rest = reasons
    if sure.is_firm:
        return first, say_firm(sure.share), *rest
    headline = f"{TOO_CLOSE}: {how_likely(verdict, sure.share)}."
    return headline, say_remedy(sure.remedy), f"As measured: {first[0].lower()}{first[1:]}", *rest


def say_firm(share: float) -> str:
    return f"Firm: it held in {percent(share)} of trials that allow for errors in measuring."
