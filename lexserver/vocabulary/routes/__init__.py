"""My words. Each module adds its routes to the one blueprint."""

from lexserver.vocabulary.routes import account, dictionaries, knowing, saving
from lexserver.vocabulary.routes.page import blueprint

__all__ = ["account", "blueprint", "dictionaries", "knowing", "saving"]
