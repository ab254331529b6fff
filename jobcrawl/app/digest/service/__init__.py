"""Composing the digest, and delivering it."""
