"""Records OpenArena's bots on many maps at once, and scores the arena preset on each match."""
import contextlib
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "openarena"))

import arena  # noqa: E402
from harness import BUILD, run  # noqa: E402
from real_matches import WITH_INSET  # noqa: E402

TUNED_ON = ["aggressor", "wrackdm17", "oasago2", "oa_shine"]
HELD_OUT = ["oa_dm1", "oa_dm4", "kaos2", "czest1dm", "oa_spirit3", "suspended", "ctf_gate1",
            "oa_ctf4ish"]
BOTS = 7
SECONDS = 150
RECORDINGS = BUILD / "game-bench"


def record():
    shutil.rmtree(RECORDINGS, ignore_errors=True)
    RECORDINGS.mkdir()
    arena.MAPS.update(ctf_gate1=arena.CAPTURE_THE_FLAG, oa_ctf4ish=arena.CAPTURE_THE_FLAG)
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        log = home / "serve.log"
        server = stack.enter_context(arena.running(
            "serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--record", RECORDINGS,
            "--set", "axes=source", log=log))
        tcp, _ = arena.addresses(server, log)
        for name in TUNED_ON + HELD_OUT:
            stack.enter_context(arena.start_game_server(
                home / name, arena.rotation([name], BOTS, 10),
                {"CAMDIRECTOR_SERVER": tcp, "CAMDIRECTOR_SESSION": name}))
        time.sleep(SECONDS)


def main():
    record()
    for name in TUNED_ON + HELD_OUT:
        recording, = RECORDINGS.glob(f"*-{name}.camrec")
        for flags in ([], [*WITH_INSET, "--also", "inset"]):
            figures = run("score", recording, "--preset", "arena", "--json", *flags).stdout
            print(name, "with an inset" if flags else "alone", json.dumps(json.loads(figures)),
                  flush=True)


if __name__ == "__main__":
    main()
