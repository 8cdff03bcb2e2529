"""How firm a verdict is: other readings, close calls, confidence, and the fit to a photo."""
