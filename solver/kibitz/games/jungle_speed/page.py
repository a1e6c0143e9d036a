"""What the Jungle Speed screen asks: the cards that it can show, and rulings."""

from kibitz.command import Route, always, arguments_of, command, to_json
from kibitz.games.jungle_speed.commands import NOBODY_GRABBED, judge_jungle_speed, ruling
from kibitz.games.jungle_speed.pictures import SHAPE_NAMES, card_picture
from kibitz.kit.page import Page
from kibitz_models.jungle_speed.cards import ARROWS, COLOUR_NAMES, FAMILY_SIZE, read_card
from kibitz_models.jungle_speed.rules import Event
from kibitz_models.jungle_speed.table import JunglePosition
from kibitz_models.schema import Json


@command
def shape_families() -> Json:
    shapes = [{"shape": number, "name": name} for number, name in enumerate(SHAPE_NAMES, 1)]
    families = [shapes[first : first + FAMILY_SIZE] for first in range(0, len(shapes), FAMILY_SIZE)]
    names = [*(f"{shape['shape']}{colour}" for shape in shapes for colour in COLOUR_NAMES), *ARROWS]
    pictures = {name: card_picture(read_card(name), numbered=False).svg(margin=0.03) for name in names}
    return {"families": families, "colours": COLOUR_NAMES, "arrows": ARROWS, "pictures": pictures}


def rule_on_grab(**request: object) -> Json:
    verdict, why = ruling(**arguments_of(judge_jungle_speed, **request))
    return {**to_json(verdict), "why": why, "is_open": verdict.why == NOBODY_GRABBED}


class JunglePage(Page[JunglePosition, Event]):
    def questions(self) -> list[Route]:
        return [Route("shapes", shape_families, is_quick=always), Route("ruling", rule_on_grab, is_quick=always)]
