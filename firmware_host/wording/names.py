"""Names in sentences. A name may be a plural, such as Goblins, and nothing says whether it is."""


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"
