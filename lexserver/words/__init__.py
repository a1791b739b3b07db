"""The forgiving Japanese dictionary."""
