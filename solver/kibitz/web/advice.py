"""`hint` and `review` for the page: the same answers, with each move also as values."""

from kibitz.api import play, review
from kibitz.command import arguments_of, to_json
from kibitz.games import kit_named
from kibitz_models.schema import Json, in_lower_case


def hint_with_parts(**request: Json) -> Json:
    found = play.advise(**arguments_of(play.hint, **request))
    page = kit_named(in_lower_case(request["position"])["game"]).page
    moves = [to_json(rated.written()) | {"parts": page.option(rated.move)} for rated in found.moves]
    return {**to_json(found.summary), "moves": moves}


def review_with_parts(**request: Json) -> Json:
    found = review.go_through(**arguments_of(review.review, **request))
    page = kit_named(in_lower_case(request["record"])["game"]).page
    moves = [
        to_json(reviewed) | {"parts": page.option(played), "better_parts": reviewed.better and page.option(better)}
        for reviewed, played, better in found.judgements
    ]
    return {**to_json(found.review), "moves": moves}
