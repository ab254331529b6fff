"""What every platform's spider stands on."""
