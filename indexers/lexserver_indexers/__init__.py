"""Offline builders. The module named after an artefact has `build(folder, progress)`, which makes it."""

from lexserver_indexers.schedule import build_artefacts

__all__ = ["build_artefacts"]
