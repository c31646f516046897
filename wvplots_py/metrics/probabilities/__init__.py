"""How good the predicted probabilities of two classes are."""
