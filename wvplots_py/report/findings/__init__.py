"""The findings in sentences, from the evidence. A module is one subject."""
