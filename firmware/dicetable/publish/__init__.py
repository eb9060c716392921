"""What the table tells other programs: `--events`, and MQTT. See docs/events.md."""
