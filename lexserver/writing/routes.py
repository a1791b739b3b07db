from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("writing", __name__, abp_tags=[Tag(name="writing")])
