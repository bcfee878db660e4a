"""What a model or an MCP client may ask the application to do."""
