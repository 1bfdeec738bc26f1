"""The deterministic reader of an assistant's answer. It reads English."""
