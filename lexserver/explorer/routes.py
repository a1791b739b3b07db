from flask import render_template
from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("explorer", __name__, abp_tags=[Tag(name="explorer")])


@blueprint.get("/explore", doc_ui=False)
def page() -> str:
    return render_template("explore.html")
