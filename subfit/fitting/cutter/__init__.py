"""The trained model that parses sentences, proposes cuts and judges the results."""
