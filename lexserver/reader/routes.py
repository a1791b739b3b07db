from flask import render_template
from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("reader", __name__, abp_tags=[Tag(name="reader")])


@blueprint.get("/read", doc_ui=False)
def page() -> str:
    return render_template("read.html")
