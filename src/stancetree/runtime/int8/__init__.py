"""An exported encoder's transformer layers, swapped for ones that multiply in 8-bit integers."""
