"""Times the library against JSONDecoder on public documents, with the models that `codascope infer` writes for them."""
import shlex
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run(products, documents):
    """Prints a row for each document, and their geometric mean."""
    with tempfile.TemporaryDirectory() as scratch:
        text = "import Foundation\n"
        for number, path in enumerate(documents):
            models = subprocess.check_output([products / "codascope", "infer", path], text=True)
            text += f"enum Document{number} {{\n{models.replace('import Foundation', '')}}}\n"
        ratios = ", ".join(f'try compare(CommandLine.arguments[{number + 1}], as: Document{number}.Root.self)'
                           for number in range(len(documents)))
        main, program = Path(scratch) / "main.swift", Path(scratch) / "program"
        main.write_text(f"{text}printGeometricMean(of: [{ratios}])\n")
        linked = shlex.split((products / "Benchmarks.product/Objects.LinkFileList").read_text())
        objects = [path for path in linked if "Benchmarks" not in Path(path).parent.name + Path(path).name]
        subprocess.run(["swiftc", "-O", "-I", products / "Modules", main, HERE / "Inferred.swift",
                        HERE / "Library/Race.swift", *objects, "-o", program], check=True)
        subprocess.run([program, *documents], check=True)
