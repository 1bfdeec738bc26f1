"""Model calls. Only `client` imports litellm."""
