from flask import render_template
from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("kanji", __name__, abp_tags=[Tag(name="kanji")])


@blueprint.get("/kanji", doc_ui=False)
def page() -> str:
    return render_template("kanji.html")
