"""The built-in kinds by all their names, and in their sections. Reading it loads no family."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from .family import Family


class Kind(NamedTuple):
    home: str
    title: str
    # What links, Tatham's collection and other publishers call it.
    aliases: tuple[str, ...] = ()
    # A pattern that a file in a format of its own has, near the top.
    signature: str = ""


BUILT_IN = {
    "mosaic": Kind("mosaic.family:MosaicFamily", "Mosaic", ("fillapix",)),
    "paint": Kind("paths.family:PAINT", "Grid Paint"),
    "knight": Kind("paths.family:KNIGHT", "Knight Hop"),
    "hitori": Kind("shading.hitori:Hitori", "Hitori", ("singles",)),
    "heyawake": Kind("shading.heyawake:Heyawake", "Heyawake"),
    "lits": Kind("shading.lits:Lits", "LITS"),
    "stitches": Kind("things.stitches:Stitches", "Stitches"),
    "cycle": Kind(
        "graphs.family:Cycles",
        "Graph",
        signature=r"(?im)^[ \t\"]*(p[ \t,;]+(edges?[ \t,;]+|col[ \t,;]+)?\d+[ \t,;]+\d"
        r"|edge_data_section|type *: *(hcp|a?tsp|tour)|>>graph6<<)",
    ),
    "sudoku": Kind("digits.sudoku:Sudoku", "Sudoku", ("solo",)),
    "jigsaw": Kind("digits.jigsaw:Jigsaw", "Jigsaw Sudoku"),
    "killer": Kind("digits.killer:Killer", "Killer Sudoku"),
    "kenken": Kind("digits.kenken:KenKen", "KenKen", ("keen", "calcudoku")),
    "skyscrapers": Kind("digits.skyscrapers:Skyscrapers", "Skyscrapers", ("towers", "building")),
    "kakuro": Kind("digits.kakuro:Kakuro", "Kakuro"),
    "hidato": Kind("digits.hidato:Hidato", "Hidato", ("hidoku",)),
    "fillomino": Kind("digits.fillomino:Fillomino", "Fillomino", ("filling",)),
    "nonogram": Kind(
        "shading.nonogram:Nonogram", "Nonogram", ("pattern", "picross", "griddler", "hanjie")
    ),
    "kuromasu": Kind("shading.kuromasu:Kuromasu", "Kuromasu", ("kurodoko", "range")),
    "nurikabe": Kind("shading.nurikabe:Nurikabe", "Nurikabe"),
    "akari": Kind("things.akari:Akari", "Akari", ("lightup",)),
    "tents": Kind("things.tents:Tents", "Tents"),
    "starbattle": Kind("things.starbattle:StarBattle", "Star Battle", ("queens", "twonottouch")),
    "slitherlink": Kind("lines.slitherlink:Slitherlink", "Slitherlink", ("slither", "loopy")),
    "masyu": Kind("lines.masyu:Masyu", "Masyu", ("mashu", "pearl")),
    "yajilin": Kind("lines.yajilin:Yajilin", "Yajilin", ("yajirin",)),
    "numberlink": Kind("lines.numberlink:Numberlink", "Numberlink", ("arukone",)),
    "numlin": Kind("lines.numlin:OpenNumberlink", "Open Numberlink"),
    "hashi": Kind("lines.hashi:Hashi", "Hashi", ("hashikake", "bridges")),
    "shikaku": Kind("regions.shikaku:Shikaku", "Shikaku", ("rect", "rectangles")),
    "galaxies": Kind("regions.galaxies:Galaxies", "Galaxies", ("tentaisho",)),
    "tilt": Kind("tilt:Tilt", "Tilt Maze", signature=r"(?m)\A\s*\+(-\+)+[ \t]*\n\s*\|[ |S*]+$"),
    "samurai": Kind("digits.overlapping:Samurai", "Samurai Sudoku"),
    "windmill": Kind("digits.overlapping:Windmill", "Windmill Sudoku"),
    "butterfly": Kind("digits.overlapping:Butterfly", "Butterfly Sudoku"),
    "sohei": Kind("digits.overlapping:Sohei", "Sohei Sudoku"),
    "gattai8": Kind("digits.overlapping:Gattai8", "Gattai-8 Sudoku"),
    "shogun": Kind("digits.overlapping:Shogun", "Shogun Sudoku"),
    "sumo": Kind("digits.overlapping:Sumo", "Sumo Sudoku"),
    "gattai": Kind("digits.overlapping:Gattai", "Overlapping Sudoku"),
    "str8ts": Kind("digits.latin.str8ts:Str8ts", "Str8ts", ("straights",)),
    "ripple": Kind("digits.rooms.ripple:Ripple", "Ripple Effect", ("hakyuu", "hakyuukouka")),
    "suguru": Kind(
        "digits.rooms.suguru:Suguru", "Suguru", ("tectonic", "numberblocks", "capsules")
    ),
    "makaro": Kind("digits.rooms.makaro:Makaro", "Makaro"),
    "renban": Kind("digits.latin.renban:Renban", "Renban"),
    "factors": Kind("digits.latin.factors:Factors", "Rooms of Factors", ("inshinoheya",)),
    "mathrax": Kind("digits.latin.mathrax:Mathrax", "Mathrax"),
    "tenner": Kind("digits.tenner:Tenner", "Tenner Grid", ("from1to10", "zehnergitter")),
    "patchwork": Kind("digits.rooms.patchwork:Patchwork", "Patchwork", ("tatami",)),
    "bricks": Kind("digits.latin.bricks:Bricks", "Bricks", ("brickwall", "ziegelmauer")),
    "nanro": Kind("digits.rooms.nanro:Nanro", "Nanro"),
    "sukoro": Kind("digits.sukoro:Sukoro", "Sukoro"),
    "hanare": Kind("digits.rooms.hanare:Hanare", "Hanare", ("hanaregumi",)),
    "putteria": Kind("digits.rooms.putteria:Putteria", "Putteria"),
    "doppelblock": Kind(
        "digits.latin.doppelblock:Doppelblock", "Doppelblock", ("doubleblock", "smashedsums")
    ),
    "nanbaboru": Kind("digits.latin.nanbaboru:Nanbaboru", "Nanbaboru", ("numberball",)),
    "binairo": Kind("digits.binairo:Binairo", "Binairo", ("unruly", "tohuwavohu", "binary")),
    "futoshiki": Kind("digits.latin.futoshiki:Futoshiki", "Futoshiki", ("unequal",)),
    "signpost": Kind("digits.signpost:Signpost", "Signpost", ("pfeilpfad",)),
    "abc": Kind("symbols.abc:EasyAsAbc", "Easy as ABC", ("easyasabc", "abcendview", "endview")),
    "hakoiri": Kind("symbols.hakoiri:Hakoiri", "Hakoiri", ("hakoirimasashi",)),
    "magnets": Kind("symbols.magnets:Magnets", "Magnets"),
    "slant": Kind("symbols.slant:Slant", "Slant", ("gokigen", "gokigennaname")),
    "shakashaka": Kind("symbols.shakashaka:Shakashaka", "Shakashaka"),
    "juosan": Kind("symbols.juosan:Juosan", "Juosan"),
    "shugaku": Kind(
        "symbols.shugaku:SchoolTrip", "School Trip", ("schooltrip", "shugakuryokonoyoru")
    ),
    "undead": Kind("symbols.undead:Undead", "Undead", ("hauntedmirrormaze",)),
    "cave": Kind("shading.cave:Cave", "Cave", ("corral", "bag")),
    "creek": Kind("shading.creek:Creek", "Creek"),
    "tilepaint": Kind("shading.rooms.tilepaint:Tilepaint", "Tilepaint", ("tairupeinto",)),
    "minesweeper": Kind("things.minesweeper:Minesweeper", "Minesweeper", ("mines",)),
    "norinori": Kind("shading.rooms.norinori:Norinori", "Norinori"),
    "kakurasu": Kind("shading.kakurasu:Kakurasu", "Kakurasu", ("box",)),
    "shimaguni": Kind("shading.rooms.shimaguni:Shimaguni", "Shimaguni", ("islands",)),
    "chocona": Kind("shading.rooms.chocona:Chocona", "Chocona"),
    "fobidoshi": Kind("things.fobidoshi:Fobidoshi", "Fobidoshi", ("forbiddenfour",)),
    "thermometers": Kind("things.thermometers:Thermometers", "Thermometers"),
    "kurotto": Kind("shading.kurotto:Kurotto", "Kurotto"),
    "snake": Kind("shading.snake:Snake", "Snake", ("schlange",)),
    "paintarea": Kind("shading.rooms.paintarea:PaintArea", "Paint Area", ("peintoeria",)),
    "yinyang": Kind("things.yinyang:YinYang", "Yin-Yang", ("shiromarukuromaru",)),
    "usoone": Kind("shading.rooms.usoone:UsoOne", "Uso-one", ("usowan",)),
    "canalview": Kind("shading.canalview:CanalView", "Canal View", ("canal",)),
    "nurimisaki": Kind("shading.nurimisaki:Nurimisaki", "Nurimisaki"),
    "aqre": Kind("shading.rooms.aqre:Aqre", "Aqre"),
    "nondango": Kind("things.nondango:Nondango", "Nondango"),
    "battleships": Kind(
        "things.battleships:Battleships",
        "Battleships",
        ("battleship", "bimaru", "solitairebattleships"),
    ),
    "tapa": Kind("shading.tapa:Tapa", "Tapa"),
    "nurimaze": Kind("shading.rooms.nurimaze:NuriMaze", "Nuri-Maze"),
    "countryroad": Kind("lines.rooms.countryroad:CountryRoad", "Country Road", ("country",)),
    "moonsun": Kind("lines.rooms.moonsun:MoonOrSun", "Moon or Sun", ("moonorsun",)),
    "pipelink": Kind("lines.pipelink:Pipelink", "Pipelink"),
    "koburin": Kind("lines.koburin:Koburin", "Koburin"),
    "castlewall": Kind("lines.castlewall:CastleWall", "Castle Wall", ("castle",)),
    "doubleback": Kind("lines.rooms.doubleback:DoubleBack", "Double Back"),
    "geradeweg": Kind("lines.circles.geradeweg:Geradeweg", "Geradeweg"),
    "shingoki": Kind(
        "lines.circles.shingoki:Shingoki", "Shingoki", ("trafficlights", "semaphores")
    ),
    "balanceloop": Kind("lines.circles.balanceloop:BalanceLoop", "Balance Loop", ("balance",)),
    "regionalyajilin": Kind(
        "lines.rooms.regionalyajilin:RegionalYajilin",
        "Regional Yajilin",
        ("yajilin-regions", "heyajilin", "yajilinwithregions"),
    ),
    "simpleloop": Kind("lines.simpleloop:SimpleLoop", "Simple Loop", ("pureloop",)),
    "linesweeper": Kind("lines.linesweeper:Linesweeper", "Linesweeper"),
    "grandtour": Kind("lines.grandtour:GrandTour", "Grand Tour"),
    "pipeline": Kind("lines.pipeline:Pipeline", "Pipeline", ("tracks", "traintracks")),
    "dominosa": Kind("regions.dominosa:Dominosa", "Dominosa", ("dominoes", "dominohunt")),
    "fourcells": Kind(
        "regions.fourcells:FourCells",
        "FourCells",
        ("fivecells", "palisade", "foseruzu", "faibuseruzu"),
    ),
    "nawabari": Kind("regions.nawabari:Nawabari", "Nawabari", ("territory",)),
    "tatamibari": Kind("regions.tatamibari:Tatamibari", "Tatamibari"),
    "araf": Kind("regions.araf:Araf", "Araf", ("aidabeya",)),
    "sashigane": Kind("regions.sashigane:Sashigane", "Sashigane"),
    "doublechoco": Kind("regions.doublechoco:DoubleChoco", "Double Choco", ("dbchoco",)),
}
# Names for a kind with a rule added, and what would follow the kind for a name that says it.
MIXES = {"takuzu": "binairo+distinct"}
NUMBERS_IN_NAMES = {"fivecells": (5,), "faibuseruzu": (5,), "palisade": (5,)}
# Names that may as well be the title of a picture, or a rule of a Sudoku.
EVERYDAY = frozenset(
    """abc bag balance binary box bricks brickwall canal capsules castle castlewall cave corral
    country countryroad creek dominoes doubleback factors grandtour islands magnets mines moonorsun
    paintarea patchwork pipeline renban ripple rippleeffect schooltrip signpost simpleloop slant
    snake straights tatami territory thermometers tracks trafficlights traintracks undead""".split()
)
# By how a home begins. The first that fits is a kind's section.
SECTION_OF = {
    "digits.overlapping": "Several grids",
    "digits": "Numbers",
    "symbols": "Symbols",
    "shading": "Shading",
    "mosaic": "Shading",
    "things": "Placing",
    "lines": "Lines",
    "regions": "Regions",
    "": "Moves",
}
OUTSIDE_SECTION = "Your own"
SECTIONS = (
    *("Shading", "Numbers", "Lines", "Placing", "Symbols", "Regions", "Moves", "Several grids"),
    OUTSIDE_SECTION,
)
# They head their sections, in this order.
WELL_KNOWN = """
    mosaic nonogram nurikabe hitori heyawake lits tapa norinori
    sudoku killer kakuro kenken futoshiki binairo skyscrapers suguru hidato
    slitherlink hashi masyu numberlink yajilin pipeline
    starbattle akari tents battleships minesweeper
    slant shakashaka magnets  shikaku galaxies dominosa  paint knight tilt  samurai
""".split()


def bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@cache
def kinds_by_name() -> dict[str, str]:
    names = ((kind, (kind, each.title, *each.aliases)) for kind, each in BUILT_IN.items())
    return {bare(name): kind for kind, own in names for name in own} | MIXES


def kind_called(name: str) -> str | None:
    """The built-in kind that has this name, here or elsewhere, however it is spaced.

    >>> kind_called("Light Up")
    'akari'
    """
    return kinds_by_name().get(bare(name))


def aliases_of(kind: str) -> tuple[str, ...]:
    own = BUILT_IN[kind].aliases if kind in BUILT_IN else ()
    mixes = (
        f"{name} (which is {mix})" for name, mix in MIXES.items() if mix.startswith(f"{kind}+")
    )
    return *own, *mixes


def near_misses(name: str, others: Iterable[str] = ()) -> list[str]:
    """The kinds that a name may be a slip for, or the beginning of."""
    from difflib import SequenceMatcher, get_close_matches

    names, name = kinds_by_name() | {kind: kind for kind in others}, bare(name[:40])
    near = get_close_matches(name, names, 3, 0.72)
    # That measure misses a slip in a name that repeats itself, such as shakashaka.
    near += (each for each in names if SequenceMatcher(None, name, each).quick_ratio() > 0.9)
    near += (each for each in names if name[2:] and each.startswith(name))
    first: dict[str, str] = {}
    for each in near:
        first.setdefault(kind := names[each], kind if kind == each else f"{each} ({kind})")
    return list(first.values())[:3]


def section_of(family: Family) -> str:
    if family.is_outside or family.name not in BUILT_IN:
        return OUTSIDE_SECTION
    home = BUILT_IN[family.name].home
    return next(section for start, section in SECTION_OF.items() if home.startswith(start))


def in_sections(families: Iterable[Family]) -> dict[str, list[Family]]:
    """The well-known ones come first, and the others by title."""
    ranks = {kind: rank for rank, kind in enumerate(WELL_KNOWN)}
    sections: dict[str, list[Family]] = {name: [] for name in SECTIONS}
    for family in sorted(families, key=lambda f: (ranks.get(f.name, len(ranks)), f.title.lower())):
        sections[section_of(family)].append(family)
    return {name: some for name, some in sections.items() if some}


def names_of(family: Family) -> Iterator[str]:
    yield from map(bare, (family.title, family.name, *family.title.split()))
    yield from map(bare, aliases_of(family.name))


def named_so(families: Iterable[Family], query: str) -> list[Family]:
    """Those with a name that begins so. A whole name comes first, and then a title."""
    start, ranks = bare(query), dict[Family, tuple[bool, bool]]()
    for family in families:
        names = [*names_of(family)]
        if start and any(name.startswith(start) for name in names):
            ranks[family] = start not in names[:2], not names[0].startswith(start)
    return sorted(ranks, key=ranks.__getitem__)


def mentioning(families: Iterable[Family], query: str) -> list[Family]:
    """Those that have each word, or one that begins so, in their section, title or rules."""
    patterns = [re.compile(rf"(?i)\b{re.escape(word.removesuffix('s'))}") for word in query.split()]
    texts = ((each, f"{section_of(each)} {each.title} {each.rule_card()}") for each in families)
    return [family for family, text in texts if all(each.search(text) for each in patterns)]
