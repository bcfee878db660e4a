"""The built-in model: SmolLM3-3B under llama.cpp, as one more OpenAI-compatible server."""
