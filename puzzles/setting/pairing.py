"""The symmetry of a setter's own draft, and the clues that come and go together under it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..board.board import Board, Site
from ..board.places import Place
from ..board.symmetry import image_of, images
from .thinning import spare_sites

SYMMETRIES = ("rotate", "mirror")
# Fewer clues than this, off the axis, may well pair up by chance.
FEWEST_PAIRED = 4


@dataclass(frozen=True)
class Pairing:
    board: Board
    symmetries: Sequence[str] = ()

    def orbit(self, place: Place) -> list[Place]:
        """A place with its images, always in the same order, and so perhaps with repeats."""
        places = [place]
        for symmetry in self.symmetries:
            places += [image_of(at, self.board.width, self.board.height, symmetry) for at in places]
        return places

    def group(self, site: Site) -> tuple[Site, ...]:
        """A margin that has no opposite side pairs with nothing."""
        own = self.board.family.layout.places(self.board.width, self.board.height)[site.layer]
        return tuple(Site(site.layer, at) for at in sorted({*self.orbit(site.place)}) if at in own)

    def groups(self, sites: Iterable[Site]) -> list[tuple[Site, ...]]:
        """These sites, each with those of its images that are among them."""
        sites = dict.fromkeys(sites)
        groups = (tuple(filter(sites.__contains__, self.group(site))) for site in sites)
        return list(dict.fromkeys(groups))


def is_telling(board: Board, symmetry: str, sites: Collection[Site]) -> bool:
    """Whether these clues have that symmetry, and are neither hardly any nor all of their layer."""
    groups = [Pairing(board, [symmetry]).group(site) for site in sites]
    places = board.family.layout.places(board.width, board.height)
    paired = [site.layer for site, group in zip(sites, groups, strict=True) if group[1:]]
    layers = [site.layer for site in sites]
    return all(twin in sites for group in groups for twin in group) and any(
        paired.count(name) >= FEWEST_PAIRED and layers.count(name) < len(places[name])
        for name in places
    )


def has_paired_rooms(board: Board, symmetry: str) -> bool:
    turned = [board.room_of[at] for at in images(board.width, board.height, symmetry)]
    return len(set(zip(board.room_of, turned, strict=True))) == len(set(turned)) > 1


def pairing_for(board: Board, asked: str | None, of_frame: bool = False) -> Pairing:
    """By default the draft's own: that of its loose clues; or `of_frame`, of its rooms or clues."""
    if asked == "none":
        return Pairing(board)
    if asked:
        images(board.width, board.height, asked)
        return Pairing(board, [asked])
    if of_frame and board.room_of:
        return Pairing(board, [each for each in SYMMETRIES if has_paired_rooms(board, each)])
    layers = board.family.layout.places(board.width, board.height)
    every = {Site(name, place) for name in layers for place in board.clues_of(name)}
    sites = every if of_frame else spare_sites(board)
    return Pairing(board, [each for each in SYMMETRIES if is_telling(board, each, sites)])
