"""Serving a scripted outside service on loopback."""

from aiohttp import web


class Loopback:
    """Handlers that hang are cancelled when their caller leaves, or when this stops."""

    def __init__(self, *routes, middlewares=()):
        app = web.Application(middlewares=middlewares)
        app.add_routes(routes)
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True
        )

    async def start(self, port=0):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def stop(self):
        await self._runner.cleanup()
