from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("words", __name__, abp_tags=[Tag(name="words")])
