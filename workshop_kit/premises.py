def failed_premises() -> list[str]:
    return []
