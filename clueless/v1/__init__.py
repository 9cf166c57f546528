"""The API and the stored format, generated from proto/ by `make generate`."""
