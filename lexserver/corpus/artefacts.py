from lexserver.cache import Artefact

ALL: tuple[Artefact, ...] = ()
