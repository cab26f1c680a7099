"""Awkward shapes at one size and at ten times that size, to show that nothing grows faster than its input."""
import os
import subprocess
import sys

MODELS = """import Foundation
final class Link: Decodable { let id: Int; let name: String; let next: Link? }
struct Row: Decodable { let id: Int; let userName: String? }
struct Lossy: Decodable {
  init(from decoder: any Decoder) throws {
    var list = try decoder.unkeyedContainer()
    while !list.isAtEnd { if (try? list.decode(Row.self)) == nil { _ = try list.superDecoder() } }
  }
}
struct Loop: Decodable {
  init(from decoder: any Decoder) throws {
    var list = try decoder.unkeyedContainer()
    while !list.isAtEnd { _ = try list.decode(Row.self) }
  }
}
struct Free: Decodable {
  struct Key: CodingKey { var stringValue: String; var intValue: Int? { nil }; init?(intValue: Int) { nil }
    init(stringValue: String) { self.stringValue = stringValue } }
  init(from decoder: any Decoder) throws {
    let object = try decoder.container(keyedBy: Key.self)
    for key in object.allKeys { _ = try object.decode(Bool.self, forKey: key) }
  }
}
"""


def array(count, element):
    return "[" + ",".join(map(element, range(count))) + "]"


def keys(count):
    return "{" + ",".join(f'"key_{n}":{n}' for n in range(count)) + "}"


def chains(depth):
    return array(20, lambda _: '{"id":"x","next":' * depth + "null" + "}" * depth)


# A title, the larger size, the text at a size, and the model.
SHAPES = [
    ("20 failing chains, 500 deep", 500, chains, "[Link]"),
    ("a million keys, unread", 10**6, keys, "Row"),
    ("a million keys, all wrong", 10**6, keys, "[String: Bool]"),
    ("the same, read by hand", 10**6, keys, "Free"),
    ("a million duplicates", 10**6, lambda count: "{" + '"id":1,' * count + '"id":1}', "Row"),
    ("a million findings", 10**6, lambda count: array(count, lambda n: f'{{"id":"{n}"}}'), "[Row]"),
    ("the same, in a loop", 10**6, lambda count: array(count, lambda n: f'{{"id":"{n}"}}'), "Loop"),
    ("the same, swallowed", 10**6, lambda count: array(count, lambda n: f'{{"id":"{n}"}}'), "Lossy"),
    ("a million near misses", 10**6, lambda count: array(count, lambda n: '{"id":1,"user_name":""}'), "[Row]"),
    ("10 million digits as Int", 10**7, lambda count: "7" * count, "Int"),
    ("the same as Double", 10**7, lambda count: "0." + "7" * count, "Double"),
    ("the same as Decimal", 10**7, lambda count: "0." + "7" * count, "Decimal"),
]


# A process counts its parent's memory as its own peak, so a small one stands between.
METER = """import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:], stdout=open(sys.argv[1], "w")).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10))
sys.exit(os.waitstatus_to_exitcode(status) not in (0, 1))"""


def measure(*command, output=os.devnull):
    """The seconds of a whole command, and the peak megabytes of its largest process."""
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", METER, output, *command]).split()
    return float(seconds), int(megabytes)


def rows(codascope, folder):
    folder.mkdir(parents=True, exist_ok=True)
    source, document, report = folder / "Growth.swift", folder / "growth.json", folder / "growth-report.json"
    source.write_text(MODELS)
    for title, size, text, model in SHAPES:
        options, figures = ["--source", source, "--model", model], {}
        for count in 1, size // 10, size:
            document.write_text(text(count))
            figures[count] = {
                "check": measure(codascope, "check", document, *options, "--format", "json", output=report),
                "--report": measure(codascope, "check", document, "--report", report),
                "infer": measure(codascope, "infer", document),
            }
        yield title, "  ".join(f"{name} {seconds:.2f} s ({seconds / figures[size // 10][name][0]:.0f}x) {megabytes} MB"
                               for name, (seconds, megabytes) in figures[size].items())
