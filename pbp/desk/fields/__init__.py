"""Settings as the controls of a form."""
