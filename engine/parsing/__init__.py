"""Reads what people type and upload: short texts, files and JSON."""
