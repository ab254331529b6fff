"""The SQL of profiles and of fit."""
