"""Times Codascope beside its peers: compare.py PRODUCTS SHARED [PART]"""
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import growth as growth_rows
import inferred
import projects

HERE = Path(__file__).resolve().parent
PRODUCTS, SHARED = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
CODASCOPE, FOLDER = str(PRODUCTS / "codascope"), Path(".build/bench").resolve()
ORDERS = ["--source", str(HERE / "Library/Models.swift"), "--model", "OrderPage"]
# Another build, to be timed beside this one.
PROGRAMS = [CODASCOPE, *filter(None, [os.environ.get("BASELINE")])]
STRATEGIES = ["--keys", "convertFromSnakeCase", "--dates", "iso8601"]


def made(name, make):
    path = FOLDER / name
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(make())
    return str(path)


def workload(name, *arguments):
    command = [HERE / "workload", *arguments]
    return made(name + ".json", lambda: subprocess.run(command, capture_output=True, check=True).stdout)


def orders(megabytes):
    if megabytes <= 100:
        return workload(f"orders-{megabytes}", "orders", str(megabytes))
    head, rest = Path(orders(100)).read_bytes().split(b"[", 1)
    body, tail = rest.rsplit(b"]", 1)
    return made(f"orders-{megabytes}.json", lambda: head + b"[" + b",".join([body] * (megabytes // 100)) + b"]" + tail)


def each_order():
    return json.loads(Path(orders(10)).read_bytes())["orders"]


def run(*command, rounds=3):
    """The best milliseconds of a whole command."""
    def once():
        start = time.perf_counter()
        if (result := subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)).returncode > 1:
            sys.exit(f"{command} could not run: {result.stderr}")
        return (time.perf_counter() - start) * 1000
    return min(once() for _ in range(rounds))


def show(title, figures):
    print(f"{title:<44}{figures}", flush=True)


def library():
    for shape in "orders", "points", "text", "wide":
        workload(f"{shape}-10", shape, "10")
    for chance in "0.01", "0.5":
        workload(f"faults-{chance}", "orders", "10", "--faults", chance)
    workload("orders-1k", "orders", "0.001")
    made("orders-pretty.json", lambda: json.dumps(json.loads(Path(orders(10)).read_bytes()), indent=2).encode())
    orders(100)
    subprocess.run([PRODUCTS / "Benchmarks", FOLDER], check=True)
    source, peer = HERE / "simdjson.cpp", FOLDER / "simdjson"
    is_built = shutil.which("c++") and not subprocess.run(["c++", "-O2", "-std=c++17", source, "-lsimdjson", "-o", peer],
                                                          capture_output=True).returncode
    show("simdjson orders-100", subprocess.check_output([peer, orders(100)], text=True).strip() if is_built else "absent")


def public():
    documents = sorted((SHARED / "data").glob("*.json"))
    if not documents:
        return show("public documents", "absent")
    inferred.run(PRODUCTS, documents)


def viewer():
    def best(program, path, last):
        def once():
            # Memory that a run has just freed is faster to get than what a user's first run gets.
            time.sleep(5)
            with Viewer(program, path) as opened:
                first = opened.until("first_page", since=opened.started)
                return first, opened.until(last, "G", since=opened.started, repeats=True), opened.peak_megabytes()
        return [min(figures) for figures in zip(*(once() for _ in range(3)))]

    firsts = [best(CODASCOPE, orders(size), "last_page")[0] for size in (0.02, 100, 1000)]
    show("first screen: 20 KB, 100 MB, 1 GB", "  ".join(f"{first:.0f} ms" for first in firsts))
    _, end, memory = best(CODASCOPE, orders(100), "last_page")
    show("100 MB, start to last row", f"{end:.0f} ms in {memory} MB")
    for peer in "fx", "jless":
        if shutil.which(peer):
            _, theirs, their_memory = best(peer, orders(100), "last_page")
            show(f"  {peer}", f"{theirs:.0f} ms in {their_memory} MB: {theirs / end:.1f}x, {their_memory / memory:.1f}x")
        else:
            show(f"  {peer}", "absent")
    ours = run(CODASCOPE, "check", orders(100))
    theirs = shutil.which("jq") and run("jq", "empty", orders(100))
    show("check 100 MB, no model", f"{ours:.0f} ms, jq empty " + (f"{theirs:.0f} ms: {theirs / ours:.1f}x" if theirs else "absent"))


def keys():
    shapes = {
        "1 GB of orders": orders(1000),
        "a million siblings": made("siblings.json", lambda: json.dumps([*range(1_000_000)]).encode()),
        "a million findings": made("duplicates.json", lambda: b"{" + b'"a":1,' * 1_000_000 + b'"a":1}'),
        "a 50 MB string": made("string.json", lambda: json.dumps(["é\n" * 6_500_000, [1]]).encode()),
    }
    for title, path in shapes.items():
        with Viewer(CODASCOPE, path) as opened:
            opened.until(r"no model|\d warnings")
            opened.settle(1)
            # The digit after each key is drawn, so there is a change to wait for even if the key made none.
            slowest = max((opened.until(f"{digit} *$", f"{key}{digit}"), key, opened.until("", "\x07"))
                          for key, digit in zip("GkgjEe]wG", "123456789"))
            show(f"slowest key, {title}", f"{slowest[0]:.1f} ms ({slowest[1]})")
    for query in "SKU-99999", "river", "größe":
        with Viewer(CODASCOPE, orders(100)) as opened:
            opened.until("no model")
            opened.settle(0.5)
            show(f"search 100 MB for {query}", f"{opened.until(r'[0-9] match(es)? *$', f'/{query}'):.0f} ms")


def model():
    for size in 1, 10:
        with Viewer(CODASCOPE, orders(size), *ORDERS, *STRATEGIES) as opened:
            opened.until("0 errors")
            opened.settle(0.3)
            times = []
            for key in "dc":
                start = time.perf_counter()
                times += [opened.until(r"[1-9][\d,]* error", key), opened.until(r"\A(?!.*at least).*[1-9][\d,]* error", since=start)]
                opened.settle(2)
                times += [opened.until("✓ 0 errors", "u")]
                opened.settle(0.3)
            show(f"change of strategy, {size} MB", "wrong dates {:.0f} ms (all errors {:.0f}), back {:.0f}; wrong keys {:.0f} ms (all {:.0f}), back {:.0f}".format(*times))
    with Viewer(CODASCOPE, orders(100), *ORDERS, *STRATEGIES) as opened:
        ready = opened.until("0 errors", since=opened.started)
        show("100 MB with a model", f"{ready:.0f} ms in {opened.peak_megabytes()} MB, with the worker")


def commands():
    for size in 10, 100:
        faulty = workload(f"faults-0.05-{size}", "orders", str(size), "--faults", "0.05")
        show(f"check {size} MB, faults 0.05", f"{run(CODASCOPE, 'check', faulty, *ORDERS, *STRATEGIES):.0f} ms")
        show("  as JSON", f"{run(CODASCOPE, 'check', faulty, *ORDERS, *STRATEGIES, '--format', 'json'):.0f} ms")
        show(f"infer {size} MB", f"{run(CODASCOPE, 'infer', orders(size)):.0f} ms")
    show("check 1 KB with a model", f"{run(CODASCOPE, 'check', orders(0.001), *ORDERS, *STRATEGIES):.0f} ms")
    show("suggest 1 MB, from default strategies", f"{run(CODASCOPE, 'suggest', orders(1), *ORDERS):.0f} ms")
    lines = made("orders.jsonl", lambda: "\n".join(map(json.dumps, each_order())).encode())
    record = [*ORDERS[:-1], "Order", *STRATEGIES]
    show("check JSON Lines, 10 MB of orders", f"{run(CODASCOPE, 'check', lines, *record):.0f} ms")
    show("check 100 MB as JSON5", f"{run(CODASCOPE, 'check', orders(100), '--json5'):.0f} ms")
    show("check 100 MB from a pipe", f"""{run('sh', '-c', 'cat "$1" | "$0" check', CODASCOPE, orders(100)):.0f} ms""")
    (FOLDER / "many").mkdir(exist_ok=True)
    for number, order in enumerate(each_order()[:1000]):
        made(f"many/{number}.json", json.dumps(order).encode)
    show("check a folder of 1,000 files", f"{run(CODASCOPE, 'check', FOLDER / 'many', *record):.0f} ms")


def beside_baseline(title, milliseconds):
    show(title, ", baseline ".join(f"{figure:.0f} ms" for figure in milliseconds))


def waits():
    for title, *arguments in (
        ("check 100 MB, clean", "check", orders(100), *STRATEGIES),
        ("suggest 100 MB", "suggest", orders(100)),
        ("check 10 MB, clean", "check", orders(10), *STRATEGIES),
        ("check 10 MB, wrong keys", "check", orders(10), *STRATEGIES[2:]),
    ):
        for program in PROGRAMS:
            # This compiles the model.
            run(program, arguments[0], orders(0.001), *ORDERS, rounds=1)
        beside_baseline(title, [run(program, *arguments, *ORDERS, rounds=1) for program in PROGRAMS])
    for megabytes in 8, 80:
        beside_baseline(f"one more record after {megabytes} MB", [next_record(program, megabytes) for program in PROGRAMS])


def next_record(program, megabytes):
    """The milliseconds until a stream's next record is decoded."""
    block = "".join(json.dumps(order, separators=(",", ":")) + "\n" for order in each_order()).encode()
    size = megabytes * 1_000_000
    text = (block * (size // len(block) + 1))[:size].rsplit(b"\n", 1)[0] + b"\n"
    path = FOLDER / "stream.jsonl"
    path.write_bytes(text + b"1\n")
    command = ["--lines", *ORDERS[:-1], "Order", *STRATEGIES]
    with Viewer("sh", "-c", 'file=$1; shift; tail -c +1 -f "$file" | "$0" "$@"', program, str(path), *command) as opened:
        opened.until(r"\A(?!.*at least).* 1 error")
        opened.settle(3)
        start = time.perf_counter()
        with path.open("ab") as stream:
            stream.write(b"2\n")
        return opened.until(r"\A(?!.*at least).* 2 errors", since=start)


def archive(bodies):
    entries = [{"request": {"method": "GET", "url": f"https://example.com/orders/{number}"},
                "response": {"status": 200, "content": {"mimeType": "application/json", "text": body}}}
               for number, body in enumerate(bodies)]
    return json.dumps({"log": {"version": "1.2", "entries": entries}}).encode()


def captures():
    path = made("requests.har", lambda: archive([json.dumps({"orders": each_order()[:70]})] * 5000))
    with Viewer(CODASCOPE, path) as opened:
        listed = opened.until("1 of 5000", since=opened.started)
        show(f"list 5,000 requests, {os.path.getsize(path) // 1_000_000} MB", f"{listed:.0f} ms")
    for size in 0.001, 10, 100:
        check, shape, diff = (run(CODASCOPE, *command, orders(size)) for command in (["check"], ["shape"], ["diff", orders(size)]))
        show(f"{size} MB with no model", f"check {check:.0f} ms, shape {shape:.0f} ms, diff {diff:.0f} ms")


def features():
    """Each way of reading or comparing documents, with a model, from the smallest input to the largest."""
    def each_size(title, measure):
        show(title, "  ".join(f"{measure(size):.0f} ms" for size in (0.001, 10, 100)))

    def faulty(size):
        return workload(f"faults-0.05-{size}", "orders", str(size), "--faults", "0.05")

    def quoted(size):
        return made(f"quoted-{size}.json", lambda: json.dumps(Path(orders(size)).read_text()).encode())

    def records(size):
        return [json.dumps(order) for order in json.loads(Path(orders(size)).read_bytes())["orders"]]

    def events(size):
        return made(f"events-{size}.txt", lambda: "".join(f"data: {record}\n\n" for record in records(size)).encode())

    def responses(size):
        def make():
            texts = records(size)
            return archive(['{"first_page":true,"last_page":true,"orders":[' + ",".join(texts[start:start + 70]) + "]}"
                            for start in range(0, len(texts), 70)])
        return made(f"responses-{size}.har", make)

    def key(size, typed, expected):
        with Viewer(CODASCOPE, orders(size), *ORDERS, *STRATEGIES) as opened:
            opened.until("0 errors")
            opened.settle(0.3)
            return opened.until(expected, typed)

    model = [*ORDERS, *STRATEGIES]
    run(CODASCOPE, "check", orders(0.001), *model, rounds=1)
    show("with a model, of orders", "1 KB  10 MB  100 MB")
    each_size("check", lambda size: run(CODASCOPE, "check", orders(size), *model, rounds=1))
    each_size("check --unwrap", lambda size: run(CODASCOPE, "check", quoted(size), "--unwrap", *model, rounds=1))
    each_size("check of events", lambda size: run(CODASCOPE, "check", events(size), *ORDERS[:-1], "Order", *STRATEGIES, rounds=1))
    each_size("check of a HAR file", lambda size: run(CODASCOPE, "check", responses(size), *model, rounds=1))
    each_size("shape", lambda size: run(CODASCOPE, "shape", orders(size), *model, rounds=1))
    each_size("diff", lambda size: run(CODASCOPE, "diff", orders(size), faulty(size), *model, rounds=1))
    each_size("fix, faults 0.05", lambda size: run(CODASCOPE, "fix", faulty(size), *model, rounds=1))
    each_size("the shape view", lambda size: key(size, "v", "Shape of"))
    each_size("the counts in the strategy list", lambda size: key(size, "s", r"secondsSince1970 .*\d error"))


def app():
    if not os.environ.get("APP"):
        return show("a real app", "absent; give APP=FOLDER MODEL=TYPE")
    columns = [list(projects.rows(program, os.environ["APP"], os.environ["MODEL"])) for program in PROGRAMS]
    for row in zip(*columns):
        beside_baseline(row[0][0], [milliseconds for _, milliseconds in row])


def growth():
    for title, figures in growth_rows.rows(CODASCOPE, FOLDER):
        show(title, figures)


# The terminal emulator goes beside the inputs, so that nothing outside the checkout changes.
sys.path.append(str(FOLDER / "python"))
if not importlib.util.find_spec("pyte"):
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", FOLDER / "python", "pyte"], check=True)
    importlib.invalidate_caches()
from viewer import Viewer

for part in library, public, viewer, keys, model, commands, waits, captures, features, app, growth:
    if sys.argv[3:] in ([], [part.__name__]):
        part()
