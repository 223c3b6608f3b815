"""`sudicka serve`."""

import uvicorn

from service.settings import Settings


def serve(settings: Settings) -> None:
    uvicorn.run(
        "service.app:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        http="httptools",
        ws="none",
        access_log=False,
    )
