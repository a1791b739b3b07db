"""What every feature's routes share: request models, the caller, guards and error answers."""
