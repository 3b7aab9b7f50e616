"""Runs llama.cpp's server as a program of its own, so that a crash or a lack of memory ends nothing else.

It reads its order from standard input, where no other user can see the key, and prints its address once it is ready.
"""

import json
import sys
import threading

PROMPT_CACHE_MIB = 512  # llama.cpp would take 8 GB
CHECKPOINTS = 8  # of a hybrid model's state, which llama.cpp would keep 32 of
WARNINGS = 2  # llama.cpp's level for logging only warnings and errors


def main() -> None:
    import xllamacpp  # type: ignore[import-untyped]

    order = json.load(sys.stdin)
    params = xllamacpp.CommonParams()
    params.model.path, params.n_ctx, params.n_parallel = order["file"], order["window"], 1
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [order["key"]]
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = order["threads"]
    params.cache_ram_mib, params.n_ctx_checkpoints = PROMPT_CACHE_MIB, CHECKPOINTS
    params.ui = params.endpoint_slots = False
    params.verbosity = WARNINGS
    server = xllamacpp.Server(params)
    print(f"\nlistening at {server.listening_address}", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    main()
