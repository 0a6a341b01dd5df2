"""Metrics, callbacks, schedules and export."""
