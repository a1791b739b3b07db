from flask import render_template
from flask_openapi import APIBlueprint, Tag

from lexserver.api.peer import site
from lexserver.learner import accounts

blueprint = APIBlueprint("vocabulary", __name__, abp_tags=[Tag(name="my words")])


@blueprint.get("/words", doc_ui=False)
def page() -> str:
    return render_template(
        "words.html", shortest_password=accounts.SHORTEST_PASSWORD, hosted=bool(site().host)
    )
