from .puzzles.answers.bridges import Bridges as Bridges
from .puzzles.answers.digits import AS_TOLD as AS_TOLD, Digits as Digits, Most as Most
from .puzzles.answers.lines import Lines as Lines, LinesAndShading as LinesAndShading
from .puzzles.answers.moves import Moves as Moves
from .puzzles.answers.regions import Regions as Regions
from .puzzles.answers.shading import Shading as Shading, Things as Things
from .puzzles.answers.sizes import Sizes as Sizes
from .puzzles.answers.stitches import Stitching as Stitching
from .puzzles.answers.symbols import Symbols as Symbols
from .puzzles.board.board import Board as Board
from .puzzles.board.emblems import Emblem as Emblem
from .puzzles.board.figures.shapes import (
    INK as INK,
    PAPER as PAPER,
    Box as Box,
    Dot as Dot,
    Polygon as Polygon,
    Stroke as Stroke,
    disc as disc,
    lettered as lettered,
)
from .puzzles.board.figures.spot import Spot as Spot
from .puzzles.board.glyphs import Figure as Figure, Glyph as Glyph, Role as Role, caption as caption
from .puzzles.board.layers import (
    AfterKind as AfterKind,
    Cells as Cells,
    Clue as Clue,
    Corners as Corners,
    Edges as Edges,
    InnerWalls as InnerWalls,
    Lookalikes as Lookalikes,
    Margins as Margins,
    RoomPer as RoomPer,
    Rooms as Rooms,
)
from .puzzles.board.layout import (
    EVEN_AREA as EVEN_AREA,
    EVEN_SIDES as EVEN_SIDES,
    Measures as Measures,
)
from .puzzles.board.places import cells_at as cells_at, named as named, step as step
from .puzzles.board.rule import Misfit as Misfit, Rule as Rule
from .puzzles.board.tokens import (
    AnyNumber as AnyNumber,
    Digit as Digit,
    Marks as Marks,
    Number as Number,
    Solid as Solid,
    Token as Token,
    Ways as Ways,
)
from .puzzles.codecs.cross_sums import CrossSums as CrossSums
from .puzzles.codecs.dots import InDots as InDots, gapped_dots as gapped_dots
from .puzzles.codecs.game_ids import (
    GameId as GameId,
    full_cells as full_cells,
    gapped_marks as gapped_marks,
    gapped_walls as gapped_walls,
    listed_margins as listed_margins,
    no_givens as no_givens,
    signed_room_clues as signed_room_clues,
    slashed_margins as slashed_margins,
    spaced_cells as spaced_cells,
)
from .puzzles.codecs.link_codes import (
    Arrows as Arrows,
    Base36 as Base36,
    Decimal as Decimal,
    OneMark as OneMark,
    Packed as Packed,
    Spelling as Spelling,
    UpToFour as UpToFour,
)
from .puzzles.codecs.links import (
    BlackAreHoles as BlackAreHoles,
    Holes as Holes,
    InCells as InCells,
    InMargins as InMargins,
    InRooms as InRooms,
    Leading as Leading,
    Link as Link,
    LinkByNumber as LinkByNumber,
    Marked as Marked,
    NoCells as NoCells,
    Walls as Walls,
    WallsIfAny as WallsIfAny,
)
from .puzzles.codecs.own_codes import (
    BothPoles as BothPoles,
    Circles as Circles,
    ColouredArrows as ColouredArrows,
    EveryNumber as EveryNumber,
    Ships as Ships,
    makaro_code as makaro_code,
    tapa_code as tapa_code,
)
from .puzzles.codecs.own_ids import (
    DominoId as DominoId,
    flagged_cells as flagged_cells,
    gapped_bits as gapped_bits,
    haunted_cells as haunted_cells,
    magnet_plates as magnet_plates,
    numbered_arrows as numbered_arrows,
    sized_regions as sized_regions,
    spaced_corners as spaced_corners,
    track_pieces as track_pieces,
)
from .puzzles.codecs.runs import InRuns as InRuns, slashed_runs as slashed_runs
from .puzzles.family import Family as Family
from .puzzles.reasoning.tactics.tactic import Finding as Finding, Tactic as Tactic
from .puzzles.rules.clauses import add_clauses as add_clauses, between as between
from .puzzles.rules.clues import Clued as Clued, Counting as Counting
from .puzzles.rules.counts.count import NUMBER as NUMBER, Count as Count
from .puzzles.rules.counts.numbers import (
    ArrowsCount as ArrowsCount,
    LineCounts as LineCounts,
    NumbersCount as NumbersCount,
)
from .puzzles.rules.counts.subjects import (
    DRAWN as DRAWN,
    FILLED as FILLED,
    HOLES as HOLES,
    JOINS as JOINS,
    PLACED as PLACED,
    SHADED as SHADED,
    STITCHES as STITCHES,
    UNSHADED as UNSHADED,
    VISITED as VISITED,
    WALLS as WALLS,
    Holding as Holding,
)
from .puzzles.rules.digits.arithmetic import (
    RoomArithmetic as RoomArithmetic,
    RoomProducts as RoomProducts,
)
from .puzzles.rules.digits.comparing import (
    Comparing as Comparing,
    DiagonalsMake as DiagonalsMake,
    Inequalities as Inequalities,
    PointsAtLargest as PointsAtLargest,
)
from .puzzles.rules.digits.crosswords import RunSums as RunSums
from .puzzles.rules.digits.differing import (
    LATIN as LATIN,
    BoxesDiffer as BoxesDiffer,
    Differ as Differ,
    Different as Different,
    RoomsDiffer as RoomsDiffer,
)
from .puzzles.rules.digits.givens import Givens as Givens
from .puzzles.rules.digits.margins import (
    FirstSeen as FirstSeen,
    LineSums as LineSums,
    SumsBetweenBlanks as SumsBetweenBlanks,
    SumsOfPlaces as SumsOfPlaces,
)
from .puzzles.rules.digits.relations import (
    EqualsApart as EqualsApart,
    GivenWalls as GivenWalls,
    NextTouches as NextTouches,
    Related as Related,
)
from .puzzles.rules.digits.room_sizes import (
    GapsAreDifferences as GapsAreDifferences,
    OnlyRoomSizes as OnlyRoomSizes,
)
from .puzzles.rules.digits.signposts import ArrowsLeadOn as ArrowsLeadOn
from .puzzles.rules.digits.sizes import NumbersAreSizes as NumbersAreSizes
from .puzzles.rules.digits.skyline import Skyline as Skyline
from .puzzles.rules.digits.straights import BlackDigits as BlackDigits, Consecutive as Consecutive
from .puzzles.rules.digits.sums import AddUpToClue as AddUpToClue, Sums as Sums
from .puzzles.rules.distinct import Distinct as Distinct
from .puzzles.rules.general.room_counts import (
    CountsTheCommoner as CountsTheCommoner,
    NumbersCountTheirRoom as NumbersCountTheirRoom,
    TouchingRoomsDiffer as TouchingRoomsDiffer,
)
from .puzzles.rules.general.totals import (
    CountsAtBothEnds as CountsAtBothEnds,
    EquallyOften as EquallyOften,
    Totals as Totals,
)
from .puzzles.rules.general.touching import (
    CluesAreCapes as CluesAreCapes,
    EachTouches as EachTouches,
    NumbersCountNeighbours as NumbersCountNeighbours,
    OneLiarInEachRoom as OneLiarInEachRoom,
    OneSnake as OneSnake,
)
from .puzzles.rules.lines.arms import (
    StraightThroughEach as StraightThroughEach,
    TurnsOnEach as TurnsOnEach,
)
from .puzzles.rules.lines.bridges import (
    BridgeCounts as BridgeCounts,
    IslandsConnected as IslandsConnected,
    NoCrossing as NoCrossing,
)
from .puzzles.rules.lines.castles import CastleWalls as CastleWalls, HasAnInside as HasAnInside
from .puzzles.rules.lines.circuits import CrossingLoop as CrossingLoop, OneLine as OneLine
from .puzzles.rules.lines.lengths import ArmsTell as ArmsTell
from .puzzles.rules.lines.loops import (
    OneLoop as OneLoop,
    ShadedOrOnLoop as ShadedOrOnLoop,
    on_loop as on_loop,
)
from .puzzles.rules.lines.moons import SunsAndMoons as SunsAndMoons
from .puzzles.rules.lines.passing import (
    AvoidsClues as AvoidsClues,
    GivenSteps as GivenSteps,
    GivenWays as GivenWays,
    PassesEveryCell as PassesEveryCell,
)
from .puzzles.rules.lines.paths import (
    EndsMatch as EndsMatch,
    LinesEndAtNumbers as LinesEndAtNumbers,
)
from .puzzles.rules.lines.sides import SideCounts as SideCounts
from .puzzles.rules.regions.between import AreaBetweenTwoNumbers as AreaBetweenTwoNumbers
from .puzzles.rules.regions.dominoes import WHOLE_SET as WHOLE_SET, EachPairOnce as EachPairOnce
from .puzzles.rules.regions.ells import BendsAndEnds as BendsAndEnds, EachAnL as EachAnL
from .puzzles.rules.regions.pieces import (
    BorderCounts as BorderCounts,
    Laying as Laying,
    RegionsOfOneSize as RegionsOfOneSize,
)
from .puzzles.rules.regions.rectangles import (
    OneClueRectangles as OneClueRectangles,
    RectanglesOfArea as RectanglesOfArea,
    RectanglesOfShape as RectanglesOfShape,
)
from .puzzles.rules.regions.turning import TurnAboutDots as TurnAboutDots
from .puzzles.rules.regions.twins import TwinHalves as TwinHalves
from .puzzles.rules.scopes.edges import CELL_EDGES as CELL_EDGES, CROSSING as CROSSING
from .puzzles.rules.scopes.lines import (
    BRICK as BRICK,
    CELL_AND_ALL_IT_SEES as CELL_AND_ALL_IT_SEES,
    COLUMN as COLUMN,
    LINE as LINE,
    ROW as ROW,
    RUN_BETWEEN_CLUES as RUN_BETWEEN_CLUES,
    TWINS as TWINS,
    WHITE_RUN as WHITE_RUN,
    CluesInARow as CluesInARow,
    InARow as InARow,
)
from .puzzles.rules.scopes.near import (
    BOARD as BOARD,
    BOX as BOX,
    CORNER as CORNER,
    HUDDLE as HUDDLE,
    NEIGHBOURS as NEIGHBOURS,
    PAIR as PAIR,
    RING as RING,
    SQUARE as SQUARE,
)
from .puzzles.rules.scopes.rooms import (
    ACROSS_INNER_WALL as ACROSS_INNER_WALL,
    ACROSS_WALL as ACROSS_WALL,
    BORDER as BORDER,
    CAGE as CAGE,
    HOLE as HOLE,
    OUTLINE as OUTLINE,
    ROOM as ROOM,
    RUN_CROSSING_TWO_WALLS as RUN_CROSSING_TWO_WALLS,
)
from .puzzles.rules.scopes.scope import Anchored as Anchored, Scope as Scope
from .puzzles.rules.shading.barred import (
    CluesUnshaded as CluesUnshaded,
    NeverTouch as NeverTouch,
    NoSquare as NoSquare,
    NothingOnClues as NothingOnClues,
    ShadedApart as ShadedApart,
    SomeShaded as SomeShaded,
)
from .puzzles.rules.shading.groups import (
    AllConnected as AllConnected,
    GroupSizes as GroupSizes,
    GroupsReachEdge as GroupsReachEdge,
    Islands as Islands,
    ShadedConnected as ShadedConnected,
    UnshadedConnected as UnshadedConnected,
)
from .puzzles.rules.shading.maze import WayThrough as WayThrough
from .puzzles.rules.shading.patterns import (
    AllAlike as AllAlike,
    Barred as Barred,
    BothConnected as BothConnected,
    GivenCells as GivenCells,
    OnlyOnMarks as OnlyOnMarks,
)
from .puzzles.rules.shading.room_patterns import RoomCounts as RoomCounts
from .puzzles.rules.shading.runs import RunLengths as RunLengths
from .puzzles.rules.shading.sight import Sights as Sights, SightsOfShaded as SightsOfShaded
from .puzzles.rules.shading.surroundings import GroupsBeside as GroupsBeside, RunsRound as RunsRound
from .puzzles.rules.shading.tetrominoes import (
    AlikeApart as AlikeApart,
    OneTetromino as OneTetromino,
)
from .puzzles.rules.shading.twins import NoTwins as NoTwins
from .puzzles.rules.symbols.diagonals import (
    DiagonalCounts as DiagonalCounts,
    DiagonalsCloseNoLoop as DiagonalsCloseNoLoop,
)
from .puzzles.rules.symbols.halves import (
    BedsTouch as BedsTouch,
    FeetPointAtHeads as FeetPointAtHeads,
    OppositeOrBlank as OppositeOrBlank,
)
from .puzzles.rules.symbols.mirrors import SeenByMirrors as SeenByMirrors
from .puzzles.rules.symbols.triangles import WhiteRectangles as WhiteRectangles
from .puzzles.rules.things.fleets import (
    Fleet as Fleet,
    PartsAreShips as PartsAreShips,
    ShipParts as ShipParts,
)
from .puzzles.rules.things.pairing import EachHasItsOwn as EachHasItsOwn
from .puzzles.rules.things.stitches import (
    OneHole as OneHole,
    StitchesCrossWalls as StitchesCrossWalls,
)
from .puzzles.rules.things.thermometers import FillsFromBulb as FillsFromBulb, Mercury as Mercury
from .puzzles.rules.variants.forms import Form as Form
from .puzzles.rules.variants.grids import InGrids as InGrids
from .puzzles.rules.variants.listing import Listing as Listing
from .puzzles.setting.drawings.bridges import BridgeSketch as BridgeSketch
from .puzzles.setting.drawings.cages import CageSketch as CageSketch
from .puzzles.setting.drawings.counted_rooms import CountedRoomSketch as CountedRoomSketch
from .puzzles.setting.drawings.crosswords import CrosswordSketch as CrosswordSketch
from .puzzles.setting.drawings.fitting import (
    FittedRoomSketch as FittedRoomSketch,
    LiarSketch as LiarSketch,
)
from .puzzles.setting.drawings.loops import (
    ArrowSketch as ArrowSketch,
    Looping as Looping,
    PearlSketch as PearlSketch,
)
from .puzzles.setting.drawings.marks import EndsSketch as EndsSketch, MarkSketch as MarkSketch
from .puzzles.setting.drawings.paths import (
    NumberedPathSketch as NumberedPathSketch,
    PathSketch as PathSketch,
)
from .puzzles.setting.drawings.pieces import (
    RectangleSketch as RectangleSketch,
    SizedRegionSketch as SizedRegionSketch,
    TurningRegionSketch as TurningRegionSketch,
)
from .puzzles.setting.drawings.repeats import RepeatSketch as RepeatSketch
from .puzzles.setting.drawings.rooms import (
    BentBoxSketch as BentBoxSketch,
    RoomSketch as RoomSketch,
    SparseSketch as SparseSketch,
    StarSketch as StarSketch,
    StripSketch as StripSketch,
)
from .puzzles.setting.drawings.shadings import (
    IslandSketch as IslandSketch,
    LampSketch as LampSketch,
    PairSketch as PairSketch,
    PictureSketch as PictureSketch,
)
from .puzzles.setting.drawings.sketch import Sketch as Sketch
from .puzzles.setting.drawings.stitches import StitchSketch as StitchSketch
from .puzzles.setting.drawings.tetrominoes import TetrominoSketch as TetrominoSketch
from .puzzles.setting.drawings.tilings import (
    BetweenSketch as BetweenSketch,
    DominoSketch as DominoSketch,
    TubeSketch as TubeSketch,
    TwinSketch as TwinSketch,
)
from .puzzles.setting.mazes import Maze as Maze
from .puzzles.setting.mixes.grids import GridSketch as GridSketch
from .solvers.model.machines import Machine as Machine
