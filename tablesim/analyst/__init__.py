"""Judging moves by playing them out: the work behind `analyse`, reviews and hints."""
