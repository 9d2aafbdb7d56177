"""Installs Python from conda-forge: `fetch_python.py VERSION FOLDER`. It runs on the image's own Python 3.10."""

import asyncio
import sys

import rattler


async def fetch(version: str, folder: str) -> None:
    wanted = [f"python {version}.*", "pip"]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)


asyncio.run(fetch(*sys.argv[1:]))
