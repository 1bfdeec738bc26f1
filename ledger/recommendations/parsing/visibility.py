"""Decides, from an element's attributes and style, whether a reader can see its text."""

import re
from functools import lru_cache
from typing import NamedTuple

from tinycss2 import parse_component_value_list
from tinycss2.color4 import parse_color

from ledger.recommendations.parsing.css import Style
from ledger.recommendations.parsing.folded import makes_an_entrance
from ledger.recommendations.parsing.markup import Element, is_shadow_root

Colour = tuple[float, ...]  # red, green and blue, from 0 to 255

WHITE: Colour = (255, 255, 255)
_NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+))(%|[a-z]*)")
_PIXELS_PER_UNIT = {"em": 16, "rem": 16, "%": 0.16, "pt": 4 / 3, "vw": 13, "vh": 8}
_OFFSETS = ("left", "right", "top")
_INDENTS = ("text-indent", "margin-left", "margin-top")
_FAR_OFF_SCREEN = 900
_SAME_COLOUR_DISTANCE = 24
_FAINT = 0.05
_CLIPPED_AWAY = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)|circle\(0(?:px|%)?\)")
_TRANSFORMED_AWAY = re.compile(r"scale[xy]?\(0(?:\.0+)?[,)]|translate[xy]?\(-\d{4,}px")

# The common frameworks define these in a linked stylesheet, which a capture may not include.
_HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "invisible"})
_SCREEN_READER_CLASSES = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"})
_SHOWN_ON_WIDE_SCREENS = re.compile(r"(?:\b(?:sm|md|lg|xl):|\bd-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)")


class Look(NamedTuple):
    """What an element inherits. Only `removed` and `struck` cannot be undone further in."""

    removed: bool = False
    struck: bool = False
    invisible: bool = False
    tiny: bool = False
    transparent: bool = False
    colour: Colour | None = None
    background: Colour | None = None  # None where it cannot be known

    @property
    def hidden(self) -> bool:
        return self.removed or self.invisible or self.tiny or self.transparent or self._blends_in()

    def _blends_in(self) -> bool:
        if self.colour is None or self.background is None:
            return False
        return all(abs(a - b) <= _SAME_COLOUR_DISTANCE for a, b in zip(self.colour, self.background, strict=True))


def look_of(element: Element, classes: frozenset[str], style: Style, look: Look) -> Look:
    """How an element looks, given how its parent does."""
    if ("opacity" in style or "visibility" in style or "transform" in style) and makes_an_entrance(element):
        style = {name: value for name, value in style.items() if name not in ("opacity", "visibility", "transform")}
    if _is_marked_hidden(element, classes, style) or (style and _is_styled_away(style)):
        return look._replace(removed=True)
    if element.tag in ("s", "del", "strike"):
        look = look._replace(struck=True)
    if element.tag == "font" and (colour := element.get("color")):
        style = {"color": colour.lower()} | style
    if background := element.get("bgcolor") or element.get("background"):
        style = {"background": background.lower()} | style
    if not style:
        return look
    if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
        look = look._replace(struck=True)
    if "visibility" in style:
        look = look._replace(invisible=style["visibility"] in ("hidden", "collapse"))
    if size := _NUMBER.match(style.get("font-size") or style.get("font", "")):
        stays_tiny = look.tiny and size[2] in ("em", "%")
        look = look._replace(tiny=stays_tiny or _pixels(size[0]) <= 2)
    if style.get("position") == "relative" and element.xpath("boolean((*|*/*|*/*/*)[self::img or self::video])"):
        look = look._replace(background=None)  # its words may be laid over the picture
    return _painted(look, style)


def _is_marked_hidden(element: Element, classes: frozenset[str], style: Style) -> bool:
    if element.get("hidden") is not None:
        return True
    # A page that was saved with a dialog open has this on everything behind the dialog.
    if element.get("aria-hidden", "").lower() == "true" and element.get("data-aria-hidden") is None:
        return True
    if (element.tag == "template" and not is_shadow_root(element)) or (
        element.tag == "dialog" and element.get("open") is None
    ):
        return True
    if not classes.isdisjoint(_SCREEN_READER_CLASSES):
        return True
    if classes.isdisjoint(_HIDING_CLASSES) or "display" in style:
        return False
    return not _SHOWN_ON_WIDE_SCREENS.search(element.get("class", ""))


def _is_styled_away(style: Style) -> bool:
    if style.get("display") == "none" or style.get("content-visibility") == "hidden":
        return True
    opacity = _NUMBER.match(style.get("opacity", ""))
    fades_in = style.get("animation", style.get("animation-name", "none")) != "none"
    if opacity and _fraction(opacity[1], opacity[2]) <= _FAINT and not fades_in:
        return True
    if style.get("position") in ("absolute", "fixed", "relative") and any(
        abs(_pixels(style[side])) >= (_FAR_OFF_SCREEN if style[side].startswith("-") else 5000)
        for side in _OFFSETS
        if side in style
    ):
        return True
    if any(_pixels(style[name]) <= -_FAR_OFF_SCREEN for name in _INDENTS if name in style):
        return True
    if style.get("overflow", style.get("overflow-y")) in ("hidden", "clip") and any(
        _NUMBER.fullmatch(style.get(name, "")) and _pixels(style[name]) <= 1
        for name in ("height", "width", "max-height", "max-width")
    ):
        return True
    clip = style.get("clip", "") + style.get("clip-path", "")
    return bool(_CLIPPED_AWAY.search(clip) or _TRANSFORMED_AWAY.search(style.get("transform", "")))


def _painted(look: Look, style: Style) -> Look:
    backgrounds = [style[name] for name in ("background", "background-color", "background-image") if name in style]
    backgrounds = [value for value in backgrounds if value not in ("none", "transparent", "inherit", "initial", "0 0")]
    if backgrounds:
        colour, alpha = _parse_colour(backgrounds[-1])
        if alpha > _FAINT:
            look = look._replace(background=colour if alpha == 1 else None)
    elif style.get("position") in ("absolute", "fixed"):
        look = look._replace(background=None)  # a caption, most likely, laid over a picture
    if style.get("color", "inherit") not in ("inherit", "currentcolor", "unset"):
        colour, alpha = _parse_colour(style["color"])
        # Lettering filled with a gradient is transparent text over a clipped background.
        filled = any("gradient" in value for value in backgrounds)
        if colour and look.background:
            colour = tuple(
                alpha * ink + (1 - alpha) * paper for ink, paper in zip(colour, look.background, strict=True)
            )
        is_gradient = filled or (alpha <= _FAINT and look.background is None and bool(backgrounds))
        look = look._replace(colour=None if is_gradient else colour, transparent=alpha <= _FAINT and not is_gradient)
    if backgrounds[-1:] == ["currentcolor"]:
        look = look._replace(background=look.colour)
    return look


def is_white(value: str) -> bool:
    return Look(colour=_parse_colour(value)[0], background=WHITE).hidden


@lru_cache(maxsize=4096)
def _parse_colour(value: str) -> tuple[Colour | None, float]:
    """A colour, if this is one that can be worked out, and its opacity. A background may say more than its colour."""
    if "url(" in value or "gradient(" in value or "var(" in value:
        return None, 1
    for colour in map(parse_color, parse_component_value_list(value)):
        if colour is None or isinstance(colour, str):
            continue
        if colour.space in ("srgb", "hsl", "hwb"):
            return tuple(255 * channel for channel in colour.to("srgb").coordinates), colour.alpha
        lightness, first, second = (part or 0 for part in colour.coordinates)
        if colour.space in ("oklab", "oklch", "lab", "lch") and not first and (not second or "ch" in colour.space):
            return (255 * lightness / (1 if "ok" in colour.space else 100),) * 3, colour.alpha  # a grey
        return None, colour.alpha
    return None, 1


def _fraction(number: str, unit: str) -> float:
    return float(number) / (100 if unit == "%" else 1)


def _pixels(length: str) -> float:
    found = _NUMBER.match(length)
    return float(found[1]) * _PIXELS_PER_UNIT.get(found[2], 1) if found else 0
