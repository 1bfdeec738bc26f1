from importlib.metadata import version


def application_version() -> str:
    return version("recledger")
