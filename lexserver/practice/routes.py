from flask_openapi import APIBlueprint, Tag

blueprint = APIBlueprint("practice", __name__, abp_tags=[Tag(name="practice")])
