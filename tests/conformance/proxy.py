"""A TCP proxy that stands for a bad network."""
import asyncio
import contextlib
import random
import threading

GZIP_HEADER = b"\x1f\x8b\x08\x00"


class Weather:
    """When bytes get through, in one direction. Times are in seconds from the first of them."""

    def __init__(self, seed, delay=0.0, jitter=0.0, stall=0.0, stall_every=1.0):
        self._delay, self._jitter, self._stall, self._every = delay, jitter, stall, stall_every
        self._jitters = random.Random(seed)
        self._stalls = random.Random(f"{seed} stalls")
        self._stall_end = 0.0

    def arrival(self, sent):
        due = sent + self._delay + self._jitters.uniform(0, self._jitter)
        while self._stall_end < due:
            self._stall_end += self._stall + self._every * self._stalls.uniform(0.5, 1.5)
        return self._stall_end if due > self._stall_end - self._stall else due

    def pieces(self, data):
        """TCP keeps no boundaries, so neither does this."""
        middle = self._jitters.randrange(len(data) + 1)
        return [piece for piece in (data[:middle], data[middle:]) if piece]


class Proxy:
    """Carries one client's connections to `upstream()`, which gives HOST:PORT."""

    def __init__(self, upstream, seed, **weather):
        self._upstream, self._seed, self._weather = upstream, seed, weather
        self.broken = self._deaf = False
        self._writers = set()
        self.refused = 0  # connections, while the link was broken
        self.carried_a_pack = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]

    def cut(self):
        """Breaks the link, with what is on its way, and keeps it broken."""
        self._run(self._cut())

    def deafen(self):
        """From now on, what the server sends is lost."""
        self._deaf = True

    def mend(self):
        self.broken = self._deaf = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _cut(self):
        self.broken = True
        for writer in self._writers:
            writer.transport.abort()

    async def _close(self):
        self._listener.close()
        await self._cut()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _serve(self, from_client, to_client):
        writers = {to_client}
        with contextlib.suppress(OSError):
            if self.broken:
                self.refused += 1
                to_client.close()
                return
            from_server, to_server = await asyncio.open_connection(*self._upstream().split(":"))
            writers.add(to_server)
            if not self.broken:
                self._writers |= writers
                await asyncio.gather(self._carry(from_client, to_server, "up"),
                                     self._carry(from_server, to_client, "down"))
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer, direction):
        weather = Weather(f"{self._seed} {direction}", **self._weather)
        start = self._loop.time()
        on_the_way = asyncio.Queue()

        async def deliver():
            with contextlib.suppress(OSError):
                while (item := await on_the_way.get()) and not writer.is_closing():
                    await asyncio.sleep(item[0] - self._loop.time())
                    writer.write(item[1])
                    await writer.drain()
                writer.write_eof()

        delivery = asyncio.create_task(deliver())
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                if self._deaf and direction == "down":
                    continue
                self.carried_a_pack |= GZIP_HEADER in data
                for piece in weather.pieces(data):
                    on_the_way.put_nowait(
                        (start + weather.arrival(self._loop.time() - start), piece))
        on_the_way.put_nowait(None)
        await delivery
