from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("vocabulary", __name__, abp_tags=[Tag(name="my words")])
